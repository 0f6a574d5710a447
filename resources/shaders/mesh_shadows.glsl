// The shadows that a mesh casts, from the one map of it that sunDepthsOf makes.

#include "scene.glsl"

uniform sampler2DShadow shadowMap;
uniform mat3 toShadowMap;
uniform vec3 eyeInShadowMap;
uniform float shadowTexel;  // metres

// `offset` is in true metres. A place beyond the map's edge is lit.
float meshSunShare(vec3 position, vec3 offset)
{
    vec3 inMap = eyeInShadowMap + toShadowMap * (position / vec3(1.0, 1.0, exaggeration) + offset);
    float share = textureLod(shadowMap, 0.5 * inMap + 0.5, 0.0);
    return max(abs(inMap.x), abs(inMap.y)) < 1.0 ? share : 1.0;
}
