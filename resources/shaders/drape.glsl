// The picture that lies over the ground.

#include "scene.glsl"

uniform sampler2D drapeImage;
uniform mat3 toDrape;

bool isWithinTexture(vec2 coordinate)
{
    return all(lessThanEqual(abs(coordinate - 0.5), vec2(0.5)));
}

vec2 placeInDrape(vec3 position)
{
    return (toDrape * vec3(position.xy, 1.0)).xy;
}

// A linear colour multiplied by its alpha, from what was read at that place.
vec4 drapePaint(vec4 texel, vec2 place)
{
    float opacity = isWithinTexture(place) ? texel.a : 0.0;
    return vec4(0.9 * fromSrgb(texel.rgb / max(texel.a, 0.004)), 1.0) * opacity;
}
