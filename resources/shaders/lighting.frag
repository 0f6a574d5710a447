// Lights each pixel of the G-buffer that is not sky.

#include "materials.glsl"
#include "mesh_shadows.glsl"
#include "picture_noise.glsl"
#include "read_surface.glsl"
#include "shadows.glsl"
#include "water.glsl"

uniform sampler2D occlusionImage;
uniform float occlusionStrength;

in vec3 towards;
in vec2 onScreen;

out vec4 pixel;

// The share of the sky's light that nearby things let in. The mean of four by four pixels is free of noise.
float opennessHere()
{
    vec2 texel = 1.0 / vec2(textureSize(occlusionImage, 0));
    vec2 corner = onScreen - 0.5 * texel;
    float sum = textureLod(occlusionImage, corner + texel, 0.0).r + textureLod(occlusionImage, corner - texel, 0.0).r +
                textureLod(occlusionImage, corner + vec2(texel.x, -texel.y), 0.0).r +
                textureLod(occlusionImage, corner - vec2(texel.x, -texel.y), 0.0).r;
    return 1.0 - occlusionStrength * sum / 4.0;
}

float meshSunShareOn(Surface surface)
{
    vec3 offGround = offsetFromMesh(surface.position, normalize(surface.normal * vec3(1.0, 1.0, exaggeration)));
    return meshSunShare(surface.position, surface.kind == groundKind ? offGround : vec3(0.0, 0.0, 1.5 * shadowTexel));
}

float sunShareOn(Surface surface)
{
    float share = surface.sunShare;
#ifdef HILL_SHADOWS
    share *= surface.kind == groundKind ? 1.0 : hillSunShare(surface.position, surface.height);
#endif
#ifdef CASCADES
    // Leaves and points have no surface to stand off from, so they are looked up nearer to the sun.
    bool isLoose = surface.kind == leafKind || surface.kind == pointKind;
    vec3 position = surface.position + (surface.kind == pointKind ? 1.5 : 0.0) * sunDirection;
    share = min(share, cascadedSunShare(position, isLoose ? sunDirection : surface.normal, scatteredNoise()));
#endif
    return share;
}

// What a high sun adds to the shade, by way of the leaves and the sunlit ground around it.
vec3 sunThroughLeaves(float sunShare)
{
    return sunlight * vec3(0.09, 0.1, 0.05) * (max(sunDirection.z, 0.0) * (1.0 - sunShare));
}

// Light comes through leaves as well as off them, so they glow when they are seen against the sun.
vec3 lightOnLeaves(Surface surface, vec3 ray, float sunShare, float openness)
{
    float facing = dot(surface.normal, sunDirection);
    float against = max(dot(ray, sunDirection), 0.0);
    float direct = surface.kind == leafKind ? max(0.75 * facing + 0.3, 0.0) : max(facing, 0.0) + 0.08;
    vec3 through = vec3(0.45, 0.47, 0.2) * (0.15 + against * against * against) * surface.openness;
    vec3 ambient = 1.35 * ambientOn(surface.normal) + sunThroughLeaves(sunShare);
    return sunlight * (direct + through) * sunShare * mix(0.4, 1.0, surface.openness) + ambient * openness * (0.25 + 0.75 * surface.openness);
}

// A faint mottle, without which a plain wall has no scale.
float plasterAt(Surface surface, float footprint)
{
    vec2 onFace = placeOnFace(surface.position + eyeInPattern, surface.normal);
    vec4 stains = noiseAt(onFace, vec2(911.0, 613.0), footprint);
    vec4 grain = noiseAt(onFace, vec2(9001.0, -4007.0), footprint);
    return 1.0 + 0.09 * stains.a + 0.04 * grain.a + 0.05 * grain.r;
}

vec3 litColourOf(Surface surface, vec3 ray, float range)
{
    vec3 colour = surface.paint.rgb;
    vec3 normal = surface.normal;
    bool isGround = surface.kind <= stoneKind;

    // A pixel's footprint is long at a slant, but only a part of that is allowed for, which leaves the ground crisp.
    float footprint = 0.8 * range * pixelSize * inversesqrt(max(abs(dot(ray, normal)), 0.03));
#ifdef MATERIALS
    Material material = groundMaterialOf(surface, footprint);
    colour = isGround ? material.colour : colour;
    normal = isGround ? normalize(normal + material.tilt - normal * dot(normal, material.tilt)) : normal;
#endif

    // Relief cannot catch a sun that the slope as a whole is turned from.
    float sunShare = sunShareOn(surface);
    float openness = opennessHere();
    vec3 direct = sunlight * (max(dot(normal, sunDirection), 0.0) * sunShare * smoothstep(-0.1, 0.06, dot(surface.normal, sunDirection)));
#ifdef CLAY
    isGround = false;
#endif
#if defined(CLAY) || defined(SOLIDS)
    colour *= !isGround && surface.kind <= solidKind ? plasterAt(surface, footprint) : 1.0;
#endif
    vec3 ambient = isGround ? ambientOn(normal) * (1.0 + 0.45 * min(surface.prominence, 0.3)) : lightOnSolid(normal, 0.0);
    ambient += isGround ? sunThroughLeaves(sunShare) * surface.sunShare : vec3(0.0);
    direct *= isGround ? 1.0 : 0.85;
    vec3 light = direct * (0.8 + 0.2 * openness) * (1.0 + 0.1 * surface.prominence) + ambient * openness * surface.openness;
    return colour * (surface.kind >= leafKind ? lightOnLeaves(surface, ray, sunShare, 0.5 + 0.5 * openness) : light);
}

void main()
{
    vec3 ray = normalize(towards);
    Surface surface = surfaceAt(ivec2(gl_FragCoord.xy), ray);
#ifdef MESH_SHADOWS
    surface.sunShare *= meshSunShareOn(surface);
#endif
    float range = rangeAt(ivec2(gl_FragCoord.xy));
    float height = surface.height;
    vec3 colour = litColourOf(surface, ray, range);

#ifdef OVER_WATER
    // Near a shore the sea lies lower than the ground round it, which stands in for shallows that were not surveyed.
    float toWater = rangeToOpenWater(ray);
    float depth = waterDepthOver(surface.position, height);
    float nearShore = isSea * clamp(-2.0 * surface.prominence, 0.0, 1.0);
    float seenDepth = max(depth, isSea * waterClarity * mix(14.0, 0.6, sqrt(sqrt(nearShore))));
    vec3 water = waterSurface(colour, seenDepth, nearShore * nearShore * step(depth, 2.0), ray, max(toWater, 1e-3), onScreen);

    // The shore is spread over a pixel or two.
    float shoreWidth = min(1.5 * range * pixelSize * length(surface.normal.xy) + 0.004, mix(1e6, 0.03 * exaggeration, isSea));
    float flooded = toWater > 0.0 ? clamp(depth / shoreWidth, 0.0, 1.0) : 0.0;
    colour = mix(colour, water, flooded);
    range = mix(range, toWater, flooded);
    height = mix(height, eyeHeight + waterLevel / exaggeration, flooded);
#endif

    colour = throughHaze(colour, ray, range, height);
#ifdef CHECKER
    colour = mix(colour, beneathHorizon(clearSkyAt(ray), ray), surface.kind == floorKind ? surface.uphill : 0.0);
#endif
    pixel = vec4(colour, 1.0);
}
