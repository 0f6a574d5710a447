// Fills the pixels that the G-buffer leaves empty: sky, clouds, the open sea, and the mist beyond the terrain.

#include "celestial.glsl"
#include "water.glsl"

uniform sampler2D cloudTile;
uniform float cloudiness;  // it falls as the camera climbs past them

in vec3 towards;
in vec2 onScreen;

out vec4 pixel;

// From 0 to 1, at a place in the tile and a share of the way up the layer. Heaps narrow as they rise.
float cloudAt(vec2 place, float up, float billows)
{
    float heap = textureLod(cloudTile, place, 0.0).a - 0.63 + billows;
    return clamp(11.0 * (heap - 0.22 * up * up), 0.0, 1.0);
}

// A layer of fair-weather cumulus, far enough away to stay put. They cast no shadows, which could be taken for real.
vec3 withClouds(vec3 sky, vec3 ray)
{
    const int steps = 8;
    const mat2 toTile = mat2(0.11, 0.06, -0.06, 0.11);
    float rise = max(ray.z, 0.0);
    vec2 base = toTile * ray.xy / (rise + 0.09);
    vec2 sunward = toTile * sunDirection.xy * 0.1;

    // Their edges are frayed as they are seen, and not layer by layer, which would draw them out in streaks.
    vec2 onSky = ray.xy / (rise + 0.45);
    vec4 puffs = textureLod(cloudTile, 0.62 * onSky, 0.0) - 0.5;
    vec4 wisps = textureLod(cloudTile, 2.3 * onSky.yx, 0.0) - 0.5;
    float billows = 0.2 * puffs.a + 0.035 * puffs.r + 0.12 * wisps.a + 0.015 * wisps.r;

    vec3 shaded = 0.5 * skylight + 0.42 * sky + 0.1 * sunlight;
    vec3 lit = sunlight * (0.5 + 0.5 * pow(max(dot(ray, sunDirection), 0.0), 12.0));
    vec3 light = vec3(0.0);
    float clear = 1.0;
    for (int index = 0; index < steps; ++index) {
        float up = float(index) / float(steps);
        vec2 place = base * (1.0 + 0.16 * up);
        float opacity = 0.42 * cloudAt(place, up, billows);
        float shadow = cloudAt(place + sunward, up + 0.3 * sunDirection.z, 0.3 * billows - 0.05);
        light += clear * opacity * (shaded + lit * (1.0 - 0.8 * shadow) * (0.6 + 0.6 * up));
        clear *= 1.0 - opacity;
    }
    return mix(sky, light + clear * sky, cloudiness * smoothstep(0.01, 0.25, rise) * 0.95);
}

// It is plainly not ground, and has just enough shape to look meant.
vec3 mistAt(vec3 sky, vec3 ray)
{
    float down = max(horizonSine - ray.z, 0.0);
    float billows = textureLod(cloudTile, 0.07 * ray.xy / (down + 0.05), 0.0).a - 0.5;
    return beneathHorizon(sky, ray) * (1.0 + 0.5 * billows * air * smoothstep(0.0, 0.15, down));
}

void main()
{
    vec3 ray = normalize(towards);
    vec3 sky = clearSkyAt(ray);
    vec3 colour = sky;
#ifdef STARS
    colour += starlight * stars(ray);
#endif
    colour = withClouds(colour + sunAndGlare(ray), ray);
    colour = mix(mistAt(sky, ray), colour, clamp((ray.z - horizonSine) * 300.0 + 1.0, 0.0, 1.0));

#ifdef OVER_WATER
    float range = rangeToOpenWater(ray);
    vec3 sea = waterSurface(vec3(0.0), 1e6, 0.0, ray, max(range, 1e-3), onScreen);
    colour = range > 0.0 ? throughHaze(sea, ray, range, eyeHeight + waterLevel / exaggeration) : colour;
#endif
#ifdef UNDER_WATER
    colour = seenFromUnderWater(colour, ray, 1e9);
#endif
    pixel = vec4(colour, 1.0);
}
