#include "air.glsl"

uniform vec4 colour;

in vec3 position;
in vec3 normal;

out vec4 pixel;

void main()
{
    float range = length(position);
    vec3 ray = position / range;
    vec3 lit = colour.rgb * lightOn(normalize(normal), 1.0);
#ifdef OVER_WATER
    lit = position.z < waterLevel ? waterOver(lit, waterLevel - position.z, ray, vec2(0.0)) : lit;
#endif
    pixel = shown(throughAir(lit, ray, range));
}
