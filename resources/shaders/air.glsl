// Light, and the air and water that it comes through.

#include "scene.glsl"

uniform vec3 sunDirection;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 glow;
uniform vec3 glowDirection;
uniform vec3 zenithColour;
uniform vec3 lowSkyColour;
uniform vec3 horizonColour;
uniform vec3 haloColour;
uniform float haze;          // per metre
uniform float hazeThinning;  // its loss for each metre up

uniform float waterLevel;    // above the camera
uniform vec4 waterColour;
uniform float waterClarity;  // the depth that hides half of the bed

// From the sky, and from the sunlit ground.
vec3 ambientOn(vec3 normal)
{
    vec3 fromGround = sunlight * (max(sunDirection.z, 0.0) * 0.09 * (1.0 - normal.z));
    return fromGround + skylight * (0.7 + 0.3 * normal.z) + glow * max(dot(normal, glowDirection), 0.0);
}

vec3 lightOn(vec3 normal, float sunShare)
{
    return sunlight * (max(dot(normal, sunDirection), 0.0) * sunShare) + ambientOn(normal);
}

// Pale walls throw light on each other. They differ a little by the way that they face, or a corner would not show.
vec3 lightOnSolid(vec3 normal, float sunShare)
{
    float bounce = 0.5 * skylight.g + 0.05 * sunlight.g;
#ifdef CLAY
    bounce *= 1.5;
#endif
    return lightOn(normal, 0.85 * sunShare) + bounce * (1.0 + 0.4 * normal.x + 0.2 * normal.y);
}

// The colour of a great depth of low air. It is the sky's at the horizon, so far ground melts into it.
vec3 hazeColour(vec3 ray)
{
    float sunward = 0.5 + 0.5 * dot(ray, sunDirection);
    sunward *= sunward;
    sunward *= sunward;
    return horizonColour + haloColour * (sunward * (0.3 + 0.7 * sunward * sunward));
}

// The mist that lies beyond the terrain, from the sky's colour at the horizon above it.
vec3 beneathHorizon(vec3 sky, vec3 ray)
{
    float down = max(-ray.z, 0.0);
    vec3 mist = 0.25 * zenithColour + 0.35 * lowSkyColour + 0.25 * horizonColour;
    return mix(sky, mix(mist, vec3(1.25 * mist.g), 0.4), 0.95 * down / (down + 0.12));
}

// Without the sun's disc, clouds or stars.
vec3 skyColour(vec3 ray)
{
    float up = max(ray.z, 0.0);
    float climb = up * 1.17 / (up + 0.17);
    vec3 sky = mix(horizonColour, lowSkyColour, clamp(2.3 * climb - 0.35, 0.0, 1.0));
    sky = mix(sky, zenithColour, clamp(2.6 * climb - 1.55, 0.0, 1.0));
    return beneathHorizon(sky + (hazeColour(ray) - horizonColour) * (1.0 - 0.5 * climb), ray);
}

vec3 deepWaterColour()
{
    return waterColour.rgb * lightOn(vec3(0.0, 0.0, 1.0), 0.6);
}

// Water is kept clearer than life, so that a walker who wades in can still find the way out.
vec3 seenFromUnderWater(vec3 colour, vec3 ray, float range)
{
    float submerged = min(range, waterLevel / max(ray.z, 1e-6));
    return mix(colour, deepWaterColour(), 0.3 + 0.6 * submerged / (submerged + 40.0 * waterClarity));
}

// Blue is scattered first. The share grows ever more slowly, so that the farthest range still stands against the sky.
vec3 throughAir(vec3 colour, vec3 ray, float range)
{
    // It lies thicker in the valleys, which parts one range from the next.
    float depth = range * haze * clamp(1.0 - ray.z * range * hazeThinning, 0.45, 1.5);
    float share = depth / (1.0 + depth);
    colour = mix(colour, (hazeColour(ray) + 0.5 * (lowSkyColour - horizonColour)) * 0.85, share + share * (1.0 - share) * vec3(-0.35, 0.0, 0.8));
#ifdef UNDER_WATER
    colour = seenFromUnderWater(colour, ray, range);
#endif
    return colour;
}

// How far along a ray from above it the water's curved surface lies. Below zero if the ray passes over it.
float rangeToWater(vec3 ray)
{
    float discriminant = ray.z * ray.z + 4.0 * curve.z * dot(ray.xy, ray.xy) * waterLevel;
    return ray.z < 0.0 && discriminant > 0.0 ? 2.0 * waterLevel / (ray.z - sqrt(discriminant)) : -1.0;
}

// How deep the water is over ground at a true `height`. Its bulge hides dry ground beyond the horizon too.
float waterDepthOver(vec3 position, float height)
{
    bool isBeyondHorizon = curve.z * dot(position.xy, position.xy) > -waterLevel;
    return isBeyondHorizon ? 1e6 : waterLevel - (height - eyeHeight) * exaggeration;
}

// The surface of water that is `depth` deep over a lit bed.
vec3 waterOver(vec3 bed, float depth, vec3 ray, vec2 ripple)
{
    float opacity = depth / (depth + waterClarity);
    vec3 body = mix(bed * vec3(0.6, 0.8, 0.8), deepWaterColour(), opacity);

    vec3 mirrored = reflect(ray, normalize(vec3(ripple * (0.03 - 0.16 * ray.z), 1.0)));
    mirrored.z = abs(mirrored.z);
    float grazing = 1.0 - mirrored.z;
    float fresnel = 0.03 + 0.6 * grazing * grazing * grazing * grazing;
    float glint = 0.0012 / (1.0016 - dot(mirrored, sunDirection));
    return mix(body, skyColour(mirrored), fresnel) + sunlight * (glint * glint);
}

// What reaches the camera of the light that leaves something at `position`.
vec3 seenAs(vec3 lit, vec3 position)
{
    float range = length(position);
    vec3 ray = position / range;
#ifdef OVER_WATER
    lit = position.z < waterLevel ? waterOver(lit, waterLevel - position.z, ray, vec2(0.0)) : lit;
#endif
    return throughAir(lit, ray, range);
}
