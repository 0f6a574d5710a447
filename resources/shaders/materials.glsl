// Gives natural ground its colour and its relief, from the tiles that ground_tiles.cpp makes. Every read names its own
// level of detail, since a neighbouring pixel may show another surface.

#include "cover.glsl"
#include "g_buffer.glsl"
#include "woods.glsl"

uniform sampler2DArray groundTiles;
uniform sampler2D paletteTable;
uniform vec2 heightRange;
uniform vec4 woodsTint;    // its alpha is zero if there are to be no woods
uniform vec4 snowTint;
uniform vec2 canopyRange;  // over which painted woods take the place of trees
uniform float drapeTexel;  // metres, or zero if paint is to have no detail

struct Material {
    vec3 colour;
    vec3 tilt;     // what its relief adds to the normal
    float height;  // from -1 to 1
};

// The tone, the slope along each axis, and the height. `size` is the tile's, and must divide the pattern's period.
vec4 tileAt(float layer, vec2 place, float size, float footprint)
{
    float level = mipLevelFor(footprint * 512.0 / size);
    return (textureLod(groundTiles, vec3(place / size, layer), level) * 255.0 - 128.0) / 127.0;
}

Material soil(vec3 colour, vec4 tile, float contrast, float relief)
{
    return Material(colour * max(1.0 + contrast * tile.x, 0.1), vec3(-2.0 * relief * tile.yz, 0.0), tile.w);
}

// Where two meet, the higher parts of each show through the other. From afar that is a plain blend.
Material covered(Material below, Material above, float share, float sharpness)
{
    float edge = clamp(0.5 + 4.0 * (share - 0.5) + 1.6 * (above.height - below.height), 0.0, 1.0) * min(8.0 * share, 1.0);
    float weight = mix(share, max(edge, 8.0 * share - 7.0), sharpness);
    return Material(mix(below.colour, above.colour, weight), mix(below.tilt, above.tilt, weight), mix(below.height, above.height, weight));
}

// Rock looks alike at every size, so three sizes are added, and the finest gives way to a coarser one with distance.
vec4 fractalRockAt(vec2 place, float footprint, bool isSeen)
{
    const float ratio = 5.0;
    float wanted = clamp(roughLog2(footprint * 170.0 / 1.024) / log2(ratio), 0.0, 3.999);
    float size = 1.024 * floor(pow(ratio, floor(wanted)) + 0.5);
    float share = fract(wanted);

    vec4 sum = vec4(0.0);
    int octave = 0;
    do {
        vec4 weight = octave == 0 ? vec4(1.0 - share) : (octave == 1 ? vec4(1.0) : share * vec4(0.6, 1.0, 1.0, 1.0));
        sum += weight * tileAt(rockLayer, place, size, footprint);
        size *= ratio;
    } while (++octave < (isSeen ? 3 : 1));
    return 0.8 * sum;
}

// It is taken from above and from both sides, so that nothing smears. The beds dip, and wander with the patches.
Material rockAt(vec3 place, vec3 normal, Patches patches, float footprint, bool isSeen)
{
    place.z += 0.2 * place.x + 5.0 * patches.copse + 30.0 * patches.region;
    vec3 weights = normal * normal * vec3(1.5, 1.5, 1.0);
    weights *= weights;
    weights *= inversesqrt(dot(weights, weights));
    float share = 1.0 / dot(weights, vec3(1.0));

    // llvmpipe runs both sides of every branch, but it does leave a loop. It goes from the top to the two sides.
    vec4 tile = vec4(0.0);
    vec3 tilt = vec3(0.0);
    int side = 0;
    do {
        vec3 across = side == 2 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
        vec3 up = side == 0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
        vec4 face = dot(weights, 1.0 - across - up) * fractalRockAt(vec2(dot(place, across), dot(place, up)), footprint, isSeen);
        tile += face;
        tilt -= 2.0 * share * (face.y * across + face.z * up);
    } while (++side < (isSeen ? 3 : 1));

    // Iron stains it, and lichen dulls the parts that stand proud.
    vec3 stain = 1.0 + (0.5 * patches.copse + 0.5 * patches.plot + 0.35 * tile.w) * vec3(0.5, 0.34, 0.12);
    return Material(stoneColours[1] * stain * max(1.0 + 1.25 * tile.x, 0.15), tilt, tile.w);
}

struct LooseTiles {
    vec4 earth;
    vec4 drift;  // snow or sand, whichever there is more of
    vec4 scree;
};

// Most ground has only earth, so this too is a loop that llvmpipe can leave.
LooseTiles looseTilesAt(vec2 place, Shares shares, float footprint)
{
    bool isSnowy = shares.snow > shares.sand;
    vec4 layers = vec4(earthLayer, isSnowy ? snowLayer : sandLayer, screeLayer, screeLayer);
    vec4 sizes = vec4(2.0, isSnowy ? 8.0 : 2.5, 3.2, 25.0);
    int needed = shares.scree > 0.0 ? 4 : (shares.snow + shares.sand > 0.0 ? 2 : 1);

    mat4 tiles = mat4(0.0);
    int index = 0;
    do {
        vec4 chosen = vec4(equal(ivec4(index), ivec4(0, 1, 2, 3)));
        vec4 tile = tileAt(dot(chosen, layers), index == 3 ? place.yx : place, dot(chosen, sizes), footprint);
        tiles += outerProduct(tile, chosen);
    } while (++index < needed);

    vec4 boulders = tiles[3].xzyw;
    vec4 stones = tiles[2] + 0.3 * vec4(boulders.x, 0.0, 0.0, 0.0);
    return LooseTiles(tiles[0], tiles[1], mix(stones, boulders, smoothstep(0.35, 0.5, boulders.w + 4.0 * footprint)));
}

// Lumps some ten pixels across, at any distance. They are tussocks, boulders or knolls.
vec4 lumpsAt(vec2 place, float footprint)
{
    float wanted = clamp(0.5 * roughLog2(footprint * 200.0 / patternPeriod), -5.0, -0.001);
    float repeats = floor(exp2(-2.0 * floor(wanted)) + 0.5);
    vec4 fine = noiseAt(place, vec2(repeats, 0.0), 0.6 * footprint);
    vec4 coarse = noiseAt(place, vec2(repeats / 4.0, 0.0), 0.6 * footprint);
    float share = fract(wanted);
    return mix(fine, coarse, share) * (1.0 + 1.65 * share * (1.0 - share)) * clamp(-0.4 * wanted, 0.0, 1.0);
}

float woodsAt(Landform land, Patches patches, float country)
{
    float woodland = textureLod(paletteTable, vec2((land.height - heightRange.x) / heightRange.y, land.slope), 0.0).a;
    return woodsShare(woodland, country, patches.region, patches.copse, land.prominence) * woodsTint.a;
}

Material canopyAt(vec2 place, Patches patches, float footprint)
{
    vec4 crowns = noiseAt(place, vec2(23.0, 14.0), 0.7 * footprint);
    vec3 colour = woodsTint.rgb * (1.0 + (patches.copse + 0.8 * patches.region) * vec3(0.5, 0.35, 0.1));
    return Material(colour * max(1.0 + 1.3 * crowns.r, 0.2), vec3(-1.4 * crowns.gb, 0.0), crowns.r);
}

// A photograph keeps its colours, and takes its fine detail from the material that it looks most like.
Material detailOfDrape(vec3 colour, vec4 turf, vec4 earth, vec4 lumps, Material rock, float steepness, float footprint)
{
    float blur = drapeTexel / (drapeTexel + 3.0 * footprint);
    float green = clamp(9.0 * (colour.g - colour.b) / (colour.g + 0.01) - 1.2, 0.0, 1.0) * step(0.85 * colour.r, colour.g);
    float white = smoothstep(0.45, 0.7, colour.b);

    vec4 tile = mix(earth, turf, green) + vec4(0.45 * lumps.r + 0.25 * lumps.a, 0.2 * lumps.gb, 0.0);
    Material detail = soil(vec3(1.0), tile * blur * (1.0 - 0.75 * white), 0.9, 0.5);
    float cliff = blur * smoothstep(0.62, 0.75, steepness) * (1.0 - green);
    return Material(mix(detail.colour, rock.colour / stoneColours[1], cliff), mix(detail.tilt, rock.tilt, cliff), 0.0);
}

// `footprint` is the width of a pixel on the surface, in metres.
Material groundMaterialOf(Surface surface, float footprint)
{
    Landform land = Landform(surface.position, surface.height, trueSlopeOf(surface.normal), surface.uphill, surface.prominence);
    land.slope = surface.normal.z < 0.0 ? 1.0 : land.slope;
    Patches patches = patchesAt(surface.position, footprint);
    vec3 place = surface.position + eyeInPattern;
    vec4 lumps = lumpsAt(place.xy, footprint);
    float country = 2.0 * textureLod(noiseTile, placeInCountry(surface.position), 0.0).a - 1.0;
    float woods = woodsAt(land, patches, country) * (beach.y > 0.0 ? smoothstep(1.0, 2.0, (land.height - beach.x) / beach.y) : 1.0);

    // The lumps fray every border, and the patches bend the tiles so that no two repeats line up.
    land.slope *= 1.0 + 0.12 * lumps.r + 0.1 * lumps.a;
    Shares shares = sharesOf(land, patches, footprint);
    shares.dryness = clamp(shares.dryness + 0.2 * lumps.a + 0.12 * lumps.r, 0.0, 1.0);
    vec2 onMap = place.xy + 0.9 * vec2(patches.plot, -patches.plot) + 6.0 * patches.copse;
    vec4 turfTile = tileAt(turfLayer, onMap, 1.6, footprint);
    LooseTiles loose = looseTilesAt(onMap, shares, footprint);
    vec4 hummocks = vec4(0.38 * lumps.r + 0.17 * lumps.a, 0.26 * lumps.gb, 0.5 * lumps.r + 0.4 * lumps.a);
    bool isStone = surface.kind == stoneKind;
    bool mayShowRock = shares.rock > 0.0 || (surface.paint.a > 0.0 && land.slope > 0.62);
    Material rock = rockAt(place, surface.normal, patches, footprint, isStone || (surface.kind == groundKind && mayShowRock));

    float sharpness = 0.35 + 0.65 / (1.0 + 4.0 * footprint);
    vec3 turf = turfColourOf(shares) * (1.0 + max(turfTile.x + 0.4 * lumps.a, 0.0) * vec3(0.35, 0.05, 0.1));
    Material ground = soil(turf, turfTile + hummocks, 0.95, 0.55);
    ground = covered(ground, soil(soilColours[2], loose.earth + hummocks, 1.0, 0.8), max(shares.earth, 0.3 * woods), sharpness);
    ground = covered(ground, soil(stoneColours[2], loose.drift + 0.3 * hummocks, 0.7, 0.8), shares.sand, sharpness);
    ground = covered(ground, soil(stoneColours[0] * (1.0 + 0.3 * patches.plot + 0.3 * patches.copse), loose.scree + hummocks, 1.0, 0.9),
                     shares.scree * (1.0 - woods), sharpness);
    ground = covered(ground, rock, shares.rock * (1.0 - woods), 0.9);
    ground = covered(ground, soil(snowTint.rgb, loose.drift + 0.25 * hummocks, 0.6, 0.9), shares.snow, sharpness);

    float far = smoothstep(canopyRange.x, canopyRange.y, length(surface.position));
    ground = covered(ground, canopyAt(place.xy, patches, footprint), woods * far, 0.6 * far);

    ground.colour = isStone ? rock.colour * stoneColours[0] / stoneColours[1] : ground.colour;
    ground.tilt = isStone ? 0.6 * rock.tilt : ground.tilt;

    vec4 paint = surface.paint;
    Material detail = detailOfDrape(paint.rgb, turfTile, loose.earth, lumps, rock, land.slope, footprint);
    return Material(paint.rgb * detail.colour + ground.colour * (1.0 - paint.a), mix(ground.tilt, detail.tilt, paint.a), ground.height);
}
