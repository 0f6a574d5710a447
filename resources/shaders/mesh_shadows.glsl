// The shadows that a mesh casts, from the one map of it that sunDepthsOf makes.

#include "scene.glsl"

uniform sampler2DShadow shadowMap;
uniform mat3 toShadowMap;
uniform vec3 eyeInShadowMap;
uniform float shadowTexel;  // metres
uniform float groundTolerance;  // an angle

// The mesh itself is looked up a little off its surface, since neither the map nor a simplified chunk follows that exactly.
vec3 offsetFromMesh(vec3 position, vec3 trueNormal)
{
    return trueNormal * (1.5 * shadowTexel + 0.5 * groundTolerance * length(position));
}

// `offset` is in true metres. A place beyond the map's edge is lit.
float meshSunShare(vec3 position, vec3 offset)
{
    vec3 inMap = eyeInShadowMap + toShadowMap * (position / vec3(1.0, 1.0, exaggeration) + offset);
    float share = textureLod(shadowMap, 0.5 * inMap + 0.5, 0.0);
    return max(abs(inMap.x), abs(inMap.y)) < 1.0 ? share : 1.0;
}
