#include "air.glsl"

uniform sampler2D cloudTile;
uniform float starlight;
uniform float air;  // 0 where there is none

in vec3 towards;

out vec4 pixel;

vec3 sunAndGlare(vec3 ray)
{
    const float discRadius = 0.008;  // radians; a little larger than life, as it looks
    float away = length(ray - sunDirection);
    float disc = clamp((discRadius - away) / pixelSize + 0.5, 0.0, 1.0);
    return sunlight * (20.0 * disc + 0.0012 / (0.0012 + away * away) * 0.6 * air) * clamp(ray.z * 200.0, 0.0, 1.0);
}

// High, and far enough away to stay put. They thin out towards the horizon, where the tile would alias.
vec3 withClouds(vec3 sky, vec3 ray)
{
    vec2 place = mat2(0.12, 0.14, -0.07, 0.24) * ray.xy / (ray.z + 0.16);
    vec4 noise = textureLod(cloudTile, place, 0.0);
    float thickness = noise.a + 0.03 * noise.r - 0.56;
#ifndef CUT_CORNERS
    vec4 wisps = textureLod(cloudTile, 5.3 * place, 0.0) - 0.5;
    thickness += (0.16 * wisps.a + 0.05 * wisps.r) * min(3.0 * ray.z, 1.0);
#endif
    float cover = smoothstep(0.0, 0.4, thickness) * min(5.0 * ray.z, 1.0);
    vec3 cloud = 0.7 * hazeColour(ray) + (0.36 * sunlight + 0.3 * glow) * (1.5 - 1.9 * max(thickness, 0.25));
    return mix(sky, cloud, 0.85 * air * cover);
}

// At most one to each cell of a lattice that the sphere of directions passes through.
float stars(vec3 ray)
{
    const float cells = 70.0;
    uvec3 cell = uvec3(ivec3(floor(ray * cells)) + 128);
    uint hash = (cell.x | cell.y << 8 | cell.z << 16) * 0x9E3779B1u;
    hash = (hash ^ hash >> 15) * 0x85EBCA77u;
    hash ^= hash >> 13;

    vec4 random = vec4(uvec4(hash, hash >> 8, hash >> 16, hash >> 24) & 255u) / 255.0;
    vec3 star = normalize(floor(ray * cells) + 0.25 + 0.5 * random.xyz);
    float brightness = max(0.004 / (0.006 + random.w * 0.8) - 0.012, 0.0);
    return brightness * max(1.0 - length(ray - star) / (1.1 * pixelSize * pixelRatio), 0.0) * smoothstep(0.0, 0.2, ray.z);
}

void main()
{
    vec3 ray = normalize(towards);
    vec3 sky = skyColour(ray);
#ifdef STARS
    sky += starlight * stars(ray);
#endif
#ifdef ABOVE_HORIZON
    sky = withClouds(sky, ray) + sunAndGlare(ray);
#endif
#ifdef UNDER_WATER
    sky = seenFromUnderWater(sky, ray, 1e9);
#endif

    // Up to a step of noise hides the bands in a slow gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    pixel = shown(sky) + vec4(vec3(dither / 255.0), 0.0);
}
