// What lies on natural ground in the full picture. LandCover has the broad rule, and this follows the landform too.
// The ground and the scenery on it both ask here, so that they agree.

#include "scene.glsl"
#include "splat.glsl"

uniform sampler2D noiseTile;
uniform vec4 coverLines;  // the tree, turf and snow lines, and the height over which each gives way
uniform float bareness;   // the share of gentle ground that is too dry for turf
uniform vec2 beach;       // the sea's true level, and how far up its sand reaches, which is zero inland
uniform mat3 soilColours;   // lush turf, dry turf and earth
uniform mat3 stoneColours;  // scree, rock and sand

// In the order of GroundMaterial.
const float turfLayer = 0.0;
const float earthLayer = 1.0;
const float screeLayer = 2.0;
const float rockLayer = 3.0;
const float sandLayer = 4.0;
const float snowLayer = 5.0;

struct Landform {
    vec3 position;
    float height;
    float slope;  // sines
    float uphill;
    float prominence;
};

// Noise that is fixed to the map, each from about -1 to 1.
struct Patches {
    float region;  // hundreds of metres across
    float copse;   // tens
    float plot;    // a few
    float clump;   // a pace
};

// Each material covers its share of those before it, from 0 to 1.
struct Shares {
    float earth;
    float sand;
    float scree;
    float rock;
    float snow;
    float dryness;  // of the turf, which lies under them all
};

// The noise, turned and scaled so that `repeats` of it fit the pattern's period. Whole numbers keep that period.
vec4 noiseAt(vec2 place, vec2 repeats, float footprint)
{
    vec2 coordinate = mat2(repeats.x, -repeats.y, repeats.y, repeats.x) * (place / patternPeriod);
    float level = mipLevelFor(footprint * length(repeats) * 256.0 / patternPeriod);
    return 2.0 * textureLod(noiseTile, coordinate, level) - 1.0;
}

// Scatter, in C++, reads the first two in the same way.
Patches patchesAt(vec3 position, float footprint)
{
    vec2 place = position.xy + eyeInPattern.xy;
    float region = noiseAt(place, vec2(2.0, 0.0), footprint).a;
    float copse = noiseAt(place, vec2(14.0, 5.0), footprint).a;
    place += 60.0 * vec2(region, -region);
    float plot = noiseAt(place, vec2(97.0, -71.0), footprint).a;
    place += 8.0 * copse;
    return Patches(region, copse, plot, noiseAt(place, vec2(911.0, 613.0), footprint).a);
}

// An artist's masks say it all.
Shares splatSharesOf(vec3 position, float footprint)
{
    vec4 weights = splatSharesAt(position, footprint) * (1.0 - splatIsTextured);
    float total = 1e-5;
    float shares[6];
    const float order[6] = float[](turfLayer, earthLayer, sandLayer, screeLayer, rockLayer, snowLayer);
    for (int place = 0; place < 6; ++place) {
        float weight = dot(weights, vec4(equal(splatMaterials, vec4(order[place]))));
        total += weight;
        shares[place] = weight / total;
    }
    return Shares(shares[1], shares[2], shares[3], shares[4], shares[5], 0.25);
}

Shares sharesOf(Landform land, Patches patches, float footprint)
{
    float ragged = 0.55 * patches.copse + 0.5 * patches.plot + 0.3 * patches.clump;
    float fringe = coverLines.w;
    float height = land.height + fringe * (1.1 * patches.region + 1.3 * ragged);
    float exposure = smoothstep(-2.5, 2.5, (height - coverLines.x) / fringe);
    float stony = smoothstep(-0.9, 0.9, (height - coverLines.y) / fringe + 1.6 * land.prominence + 2.0 * (land.slope - 0.4));
    float steepness = land.slope * (1.0 + 0.42 * ragged + 0.26 * land.prominence + 0.1 * exposure + 0.15 * stony);

    // Crags stand where soil would slide, and shed scree on the slopes below them.
    Shares shares;
    shares.rock = smoothstep(0.58, 0.7, steepness);
    float underCrags = smoothstep(0.56, 0.7, land.uphill * (1.0 + 0.35 * ragged + 0.15 * exposure) - 0.08 * land.prominence);
    shares.scree = max(stony, underCrags * smoothstep(0.25, 0.45, land.slope) * (0.55 + 0.45 * exposure));

    // Hollows are damp and green, and crests wear thin.
    float wear = 0.5 * land.prominence + 0.7 * patches.plot + 0.8 * patches.clump + 0.3 * patches.copse;
    shares.earth = clamp(1.5 * bareness - 0.3 + 0.9 * wear * (1.0 - bareness * bareness) + 0.9 * max(steepness - 0.4, 0.0), 0.0, 1.0);
    shares.dryness = 0.2 + 0.5 * exposure + 0.35 * land.prominence + 0.3 * patches.copse + 0.3 * patches.plot +
                     0.3 * patches.clump - 0.25 * patches.region;
    shares.dryness = clamp(shares.dryness, 0.0, 1.0);

    float upBeach = (land.height - beach.x) / max(beach.y, 1e-6) + 0.8 * ragged;
    float dunes = bareness * smoothstep(0.2, 0.05, land.slope) * smoothstep(0.0, 0.3, patches.copse - land.prominence);
    shares.sand = max(beach.y > 0.0 ? smoothstep(1.0, 0.6, upBeach) : 0.0, dunes * (1.0 - stony));

    // Snow lingers in gullies, and slides off cliffs.
    float overSnowLine = (height - coverLines.z) / fringe - 2.4 * land.prominence;
    shares.snow = smoothstep(-0.12, 0.12, overSnowLine) * smoothstep(0.84, 0.74, steepness);
#ifdef SPLAT
    float dryness = shares.dryness;
    shares = splatSharesOf(land.position, footprint);
    shares.dryness = dryness;
#endif
    return shares;
}

float turfShareOf(Shares shares)
{
    return (1.0 - shares.earth) * (1.0 - shares.sand) * (1.0 - shares.scree) * (1.0 - shares.rock) * (1.0 - shares.snow);
}

vec3 turfColourOf(Shares shares)
{
    return mix(soilColours[0], soilColours[1], shares.dryness);
}
