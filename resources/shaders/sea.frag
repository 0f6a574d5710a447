#include "air.glsl"
#include "detail.glsl"

uniform vec4 shores;  // west, south, east and north
uniform float patchRadius;

in vec3 position;

out vec4 pixel;

void main()
{
    float range = length(position);
    vec3 ray = position / range;
    Detail ripples = detailAt(position.xy + eyeInPattern.xy, range, ray.z);
    vec3 colour = throughAir(waterOver(vec3(0.0), 1e6, ray, ripples.bumps), ray, range);

#ifdef BOUNDED
    if (clamp(position.xy, shores.xy, shores.zw) != position.xy) {
        discard;
    }
    pixel = shown(colour);
#else
    // The fog starts far enough out to leave no seam against the water that lies over the terrain.
    float clear = 1.0 - smoothstep(0.25, 1.0, length(position.xy) / patchRadius);
    pixel = mix(shown(skyColour(ray)), shown(colour), clear);
#endif
}
