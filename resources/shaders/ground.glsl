// Colours and lights any kind of ground.

#include "air.glsl"
#include "detail.glsl"

uniform sampler2D paletteTable;  // by height and by the sine of the slope
uniform float eyeHeight;         // true metres
uniform vec2 heightRange;        // the lowest ground, and the relief
uniform float slopeLimit;        // as a sine
uniform vec4 tooSteepTint;

uniform sampler2D drapeImage;
uniform mat3 toDrape;

uniform vec2 contourIntervals;  // of plain and of heavy lines
uniform vec4 contourTint;
uniform vec4 metreGridTint;

uniform sampler2D viewshedMask;
uniform mat3 toViewshed;
uniform vec4 seenTint;
uniform vec4 hiddenTint;

struct Ground {
    vec3 position;
    vec3 normal;       // for lighting, in world space
    float slope;       // the true one's sine
    float height;      // true metres
    float prominence;  // from -1 in a gully to 1 on a crest
    float sunShare;
    vec3 paint;        // its own colour, if PAINTED
};

float heightOf(vec3 position)
{
    return eyeHeight + position.z / exaggeration;
}

// The normal of the triangle that is being drawn, on the camera's side.
vec3 faceNormal(vec3 position)
{
    return normalize(cross(normalize(dFdx(position)), normalize(dFdy(position))));
}

float trueSlopeOf(vec3 normal)
{
    return length(normalize(vec3(normal.xy, normal.z * exaggeration)).xy);
}

vec3 paletteColour(float heightShare, float slope)
{
    return fromSrgb(textureLod(paletteTable, vec2(heightShare, slope), 0.0).rgb);
}

// The detail frays the borders between grass, earth, rock and snow. Snow lies lower in gullies, and crests are barer.
vec3 naturalColour(Ground ground, Detail detail)
{
    float heightShare = (ground.height - heightRange.x) / heightRange.y;
    heightShare += 0.035 * detail.patches + 0.012 * detail.grain - 0.05 * ground.prominence;
    float slope = ground.slope * (1.0 + 0.13 * detail.patches + 0.09 * detail.grain + 0.14 * ground.prominence);
    vec3 colour = paletteColour(heightShare, slope);

    // Whatever is green has dry and lush patches, and snow is nearly even.
    float green = clamp(4.0 * (colour.g - colour.b) / colour.g - 1.2, 0.0, 1.0);
    float dryness = green * (0.5 * detail.patches + 0.45 * ground.prominence);
    float roughness = 1.0 - 0.9 * colour.b;
    return colour * (1.0 + dryness * vec3(0.55, 0.22, 0.15) + 0.3 * roughness * detail.grain);
}

vec3 baseColour(Ground ground, Detail detail)
{
#if defined(HEIGHT_RAMP) || defined(SLOPE_RAMP)
    vec3 colour = paletteColour((ground.height - heightRange.x) / heightRange.y, ground.slope);
#ifdef SLOPE_RAMP
    colour = ground.slope > slopeLimit ? tooSteepTint.rgb : colour;
#endif
    return colour * (1.0 + 0.06 * detail.grain);
#elif defined(PAINTED)
    return ground.paint * (1.0 + 0.06 * detail.grain);
#else
    return naturalColour(ground, detail);
#endif
}

bool isWithinTexture(vec2 coordinate)
{
    return all(lessThanEqual(abs(coordinate - 0.5), vec2(0.5)));
}

// The detail takes over as the image runs out of its own.
vec3 draped(vec3 colour, vec3 position, Detail detail, float footprint)
{
    vec2 coordinate = (toDrape * vec3(position.xy, 1.0)).xy;
    vec4 image = texture(drapeImage, coordinate, -0.6);
    float texelsInPixel = footprint * toDrape[0].x * float(textureSize(drapeImage, 0).x);
    float blur = 1.0 / (1.0 + 4.0 * texelsInPixel);

    vec3 photo = fromSrgb(image.rgb / max(image.a, 0.004));
    photo *= 1.0 + blur * (0.34 * detail.grain + 0.16 * detail.patches);
    return mix(colour, photo, isWithinTexture(coordinate) ? image.a : 0.0);
}

// How much of a pixel is covered by lines at the whole values of `value`. They fade before they crowd together.
float lines(float value, float width)
{
    float perPixel = max(length(vec2(dFdx(value), dFdy(value))), 1e-7);
    float pixelsAway = abs(fract(value + 0.5) - 0.5) / perPixel;
    float cover = clamp(0.5 * width * pixelRatio + 0.5 - pixelsAway, 0.0, 1.0);
    return cover * (1.0 - smoothstep(0.1, 0.3, perPixel * pixelRatio));
}

vec3 withContours(vec3 colour, Ground ground)
{
    // Level ground that lies exactly on a contour would be all line.
    vec2 counts = ground.height / contourIntervals;
    float cover = max(0.75 * lines(counts.x, 1.0), lines(counts.y, 2.0)) * step(0.002, ground.slope);
    return mix(colour, contourTint.rgb, min(1.3 * contourTint.a, 1.0) * cover);
}

vec3 withMetreGrid(vec3 colour, vec3 position)
{
    vec2 place = position.xy + eyeInPattern.xy;
    float cover = 0.0;
    float width = 0.8;
    for (float spacing = 1.0; spacing <= 1000.0; spacing *= 10.0) {
        cover = max(cover, max(lines(place.x / spacing, width), lines(place.y / spacing, width)) * min(0.6 * width, 1.0));
        width += 0.4;
    }
    return mix(colour, metreGridTint.rgb, metreGridTint.a * cover);
}

// The map washes its colours in sRGB, and these are to match.
vec3 withViewshed(vec3 colour, vec3 position)
{
    vec2 coordinate = (toViewshed * vec3(position.xy, 1.0)).xy;
    float seen = smoothstep(0.35, 0.65, textureLod(viewshedMask, coordinate, 0.0).r);
    vec4 tint = mix(hiddenTint, seenTint, seen);
    vec3 washed = mix(sqrt(max(colour, 0.0)), sqrt(tint.rgb), isWithinTexture(coordinate) ? tint.a : 0.0);
    return washed * washed;
}

vec3 withOverlays(vec3 colour, Ground ground)
{
#ifdef VIEWSHED
    colour = withViewshed(colour, ground.position);
#endif
#ifdef CONTOURS
    colour = withContours(colour, ground);
#endif
#ifdef METRE_GRID
    colour = withMetreGrid(colour, ground.position);
#endif
    return colour;
}

// Where the ground lies in the detail. Cliffs and walls take it from the side, or it would run down them in streaks.
vec2 placeInDetail(vec3 position, vec3 normal)
{
    vec3 place = position + eyeInPattern;
    vec3 facing = abs(normal);
    vec2 side = vec2(facing.x > facing.y ? place.y : place.x, place.z);
    return facing.z > 0.55 ? place.xy : side;
}

// The light that reaches the camera from the ground.
vec3 shade(Ground ground)
{
    float range = length(ground.position);
    vec3 ray = ground.position / range;
    vec2 place = placeInDetail(ground.position, ground.normal);
    float footprint = footprintOf(range, ray, ground.normal);

#ifdef OVER_WATER
    // Over flooded ground, what is seen is where the ray meets the water.
    float depth = waterLevel - (ground.height - eyeHeight) * exaggeration;
    bool isFlooded = depth > 0.0 && ray.z < 0.0;
    if (isFlooded) {
        range = waterLevel / ray.z;
        place = ray.xy * range + eyeInPattern.xy;
        footprint = footprintOf(range, ray, vec3(0.0, 0.0, 1.0));
    }
#endif

    Detail detail = detailAt(place, footprint);
    vec3 colour = baseColour(ground, detail);
#ifdef DRAPE
    colour = draped(colour, ground.position, detail, footprint);
#endif

#if defined(PAINTED) || defined(HEIGHT_RAMP) || defined(SLOPE_RAMP)
    vec3 normal = ground.normal;
#else
    float bumpiness = (0.1 + 0.55 * ground.slope * ground.slope) / (1.0 + 0.06 * footprint);
    vec3 normal = normalize(ground.normal - vec3(bumpiness * detail.bumps, 0.0));
#endif
    float openness = 1.0 + 0.22 * ground.prominence;
    colour = withOverlays(colour, ground) * lightOn(normal, ground.sunShare) * openness;

#ifdef OVER_WATER
    colour = isFlooded ? waterOver(colour, depth, ray, detail.bumps) : colour;
#endif
    return throughAir(colour, ray, range);
}
