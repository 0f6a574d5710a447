// Finishes a pixel of any kind of ground. The lean picture colours and lights it here and now.

#include "air.glsl"
#include "detail.glsl"
#include "face_normal.glsl"
#include "output.glsl"
#include "paint.glsl"
#include "woods.glsl"

uniform vec4 woodsTint;

// What lies on the ground.
struct Cover {
    vec3 colour;
    float bumpiness;
};

// The detail frays the borders between grass, earth, rock and snow. Snow lies lower in gullies, and crests are barer.
Cover naturalCover(Ground ground, Detail detail)
{
    float heightShare = (ground.height - heightRange.x) / heightRange.y;
    heightShare += 0.05 * detail.region + 0.016 * detail.patches - 0.012 * detail.grain - 0.05 * ground.prominence;
    float slope = ground.slope * (1.0 + 0.14 * detail.patches + 0.14 * detail.grain + 0.2 * ground.prominence);
#ifdef SPLAT
    vec4 shares = splatSharesAt(ground.position, length(ground.position) * pixelSize);
    vec4 entry = vec4((splatColours * shares).rgb, 0.0);
#else
    vec4 entry = paletteAt(heightShare, slope);
#endif
    float green = clamp(14.0 * (entry.g - 1.5 * entry.b), 0.0, 1.0);
    float snow = clamp(2.5 * entry.b - 0.8, 0.0, 1.0);

    // Grass is dry on crests and lush in hollows.
    float dryness = green * (0.45 * detail.patches * detail.fineness + 0.5 * ground.prominence - 0.3 * detail.region);
    vec3 colour = entry.rgb * (1.0 - 0.36 * snow + dryness * vec3(0.55, 0.26, 0.42));

    // Woods thin out towards the camera, which would find no trees there.
    float country = 2.0 * textureLod(noiseTile, placeInCountry(ground.position) + detail.jitter, 0.0).a - 1.0;
    float woods = woodsShare(entry.a, country, detail.region, 0.2 * detail.patches + 0.5 * detail.grain, ground.prominence);
    woods *= detail.remoteness * woodsTint.a;
    colour = mix(colour, woodsTint.rgb, 0.85 * woods);

    float contrast = mix(mix(0.4, 0.14 + 0.3 * detail.fineness, green), 0.7, woods) * (1.0 - 0.9 * snow);
    float bumpiness = mix(0.75 - 0.3 * snow, 0.2 + 0.6 * woods, green) * (0.35 + 0.65 * detail.fineness);
    float grain = detail.grain;
#ifdef GRASS_BLADES
    // Grass stands up where it is seen from the side, and near enough to tell.
    float range = length(ground.position);
    float steepness = dot(ground.position, ground.normal) / range;
    float bladesInPixel = range * pixelSize / 0.02;
    float standing = green * clamp(1.3 - 2.5 * steepness * steepness, 0.0, 1.0) / (1.0 + bladesInPixel * bladesInPixel);
    grain = mix(grain, 0.55 * grain + 1.3 * bladesAt(detail, ground.position.xy), standing);
#endif
    return Cover(colour * (1.0 + contrast * grain), bumpiness);
}

Cover painted(Cover cover, vec4 paint, float bumpiness)
{
    return Cover(laidOver(vec4(cover.colour, 1.0), paint).rgb, mix(cover.bumpiness, bumpiness, paint.a));
}

Cover coverOf(Ground ground, Detail detail, float footprint)
{
    vec4 own = ownPaintOf(ground);
    own.rgb *= 1.0 + 0.07 * detail.grain * detail.fineness;
#ifdef NATURAL_COVER
    Cover cover = painted(naturalCover(ground, detail), own, 0.0);
#else
    Cover cover = Cover(own.rgb, 0.0);
#endif

#ifdef DRAPE
    // The detail takes over as the image runs out of its own.
    DrapeSample drape = drapeAt(ground.position);
    float blur = 1.0 / (1.0 + 4.0 * footprint * drape.texelsInMetre);
    drape.paint.rgb *= 1.0 + blur * (0.44 * detail.grain + detail.patches * vec3(0.28, 0.18, 0.24));
    cover = painted(cover, drape.paint, 0.3 * blur * blur);
#endif
    return painted(cover, overlaysAt(ground), cover.bumpiness);
}

// The light that reaches the camera from the ground.
vec3 shade(Ground ground)
{
    float range = length(ground.position);
    vec3 ray = ground.position / range;
    vec2 place = placeOnFace(ground.position + eyeInPattern, ground.normal);
    float facing = dot(ray, ground.normal);

#ifdef OVER_WATER
    // Over flooded ground, what is seen is where the ray meets the water.
    float toWater = rangeToWater(normalize(bent(ground.position)));
    float depth = waterDepthOver(ground.position, ground.height);
    bool isFlooded = toWater > 0.0 && depth > 0.0;
    if (isFlooded) {
        range = toWater;
        place = ray.xy * range + eyeInPattern.xy;
        facing = ray.z;
    }
#endif

    Detail detail = detailAt(place, range, facing);
    Cover cover = coverOf(ground, detail, range * pixelSize);
    vec3 normal = ground.normal - vec3(cover.bumpiness * detail.bumps, 0.0);
#ifdef CLAY
    vec3 colour = cover.colour * lightOnSolid(normal, ground.sunShare);
#else
    vec3 colour = cover.colour * lightOn(normal, ground.sunShare) * (1.0 + 0.2 * ground.prominence);
#endif

#ifdef OVER_WATER
    colour = isFlooded ? waterOver(colour, depth, ray, detail.bumps) : colour;
#endif
    return throughAir(colour, ray, range);
}

// `shoreHeight` is the height that water and cover go by, which may be smoother than the true one.
void writeGround(Ground ground, float shoreHeight)
{
#ifdef DEFERRED
    vec4 paint = ownPaintOf(ground);
#ifdef DRAPE
    paint = laidOver(paint, drapeAt(ground.position).paint);
#endif
    paint = laidOver(paint, overlaysAt(ground));
    writeSurface(Surface(groundKind, ground.position, shoreHeight, ground.normal, paint, 1.0, ground.sunShare,
                         ground.prominence, ground.uphill));
#else
    pixel = shown(shade(ground));
#endif
}
