// All that lies over natural ground: ramps, a mesh's own colours, drapes, an artist's textures, and overlays. Paint is
// a linear colour multiplied by its alpha.

#include "drape.glsl"
#include "splat.glsl"

uniform sampler2D paletteTable;  // by height and by the sine of the slope
uniform vec2 heightRange;        // the lowest ground, and the relief
uniform float slopeLimit;        // as a sine
uniform vec4 tooSteepTint;
uniform vec4 clayTint;

// Sharper parts of a large drape, coarsest first. DRAPE_CLOSE_UPS says how many.
uniform sampler2D closeUp1;
uniform sampler2D closeUp2;
uniform sampler2D closeUp3;
uniform vec4 toCloseUp1;  // a scale and an offset
uniform vec4 toCloseUp2;
uniform vec4 toCloseUp3;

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
    float uphill;      // the sine of the slope a little higher up
};

// Alpha is the share of the ground that is wooded.
vec4 paletteAt(float heightShare, float slope)
{
    vec4 entry = textureLod(paletteTable, vec2(heightShare, slope), 0.0);
    return vec4(fromSrgb(entry.rgb), entry.a);
}

vec4 laidOver(vec4 below, vec4 above)
{
    return above + below * (1.0 - above.a);
}

// The share of the ground that has the user's own textures.
vec4 splatTexturesAt(Ground ground)
{
    vec4 shares = splatIsTextured * splatSharesAt(ground.position, length(ground.position) * pixelSize);
    vec3 place = (ground.position * splatTiling.w + splatTiling.xyz) * vec3(1.0, -1.0, -1.0);
    vec2 coordinate = placeOnFace(place, ground.normal);
    vec2 across = placeOnFace(dFdx(place), ground.normal);
    vec2 up = placeOnFace(dFdy(place), ground.normal);

    vec3 colour = vec3(0.0);
    for (int channel = 0; channel < 4; ++channel) {
        colour += shares[channel] * textureGrad(splatTextures, vec3(coordinate, channel), 0.6 * across, 0.6 * up).rgb;
    }
    float share = dot(shares, vec4(1.0));
    return vec4(fromSrgb(colour / max(share, 1e-4)), 1.0) * share;
}

// It is dimmed a little, so that white keeps its shape in the sun.
vec4 ownPaintOf(Ground ground)
{
#if defined(HEIGHT_RAMP) || defined(SLOPE_RAMP)
    vec3 colour = paletteAt((ground.height - heightRange.x) / heightRange.y, ground.slope).rgb;
#ifdef SLOPE_RAMP
    colour = ground.slope > slopeLimit ? tooSteepTint.rgb : colour;
#endif
    return vec4(0.8 * colour, 1.0);
#elif defined(CLAY)
    return clayTint;
#elif defined(SPLAT_CHANNEL)
    float weight = dot(splatShown, splatAt(ground.position, length(ground.position) * pixelSize));
    return vec4(0.8 * fromSrgb(vec3(mix(0.1, 1.0, weight))), 1.0);
#elif defined(SPLAT_TEXTURES)
    return splatTexturesAt(ground);
#elif defined(PAINTED)
    return vec4(0.75 * ground.paint, 1.0);
#else
    return vec4(0.0);
#endif
}

struct DrapeSample {
    vec4 paint;
    float texelsInMetre;
};

// A close-up fades out towards its edge.
DrapeSample sharpened(DrapeSample coarse, sampler2D closeUp, vec4 toCloseUp, vec3 position)
{
    vec2 coordinate = position.xy * toCloseUp.xy + toCloseUp.zw;
    vec2 toEdge = 0.5 - abs(coordinate - 0.5);
    float share = clamp(20.0 * min(toEdge.x, toEdge.y), 0.0, 1.0);
    return DrapeSample(mix(coarse.paint, texture(closeUp, coordinate, -0.6), share),
                       mix(coarse.texelsInMetre, toCloseUp.x * float(textureSize(closeUp, 0).x), share));
}

DrapeSample drapeAt(vec3 position)
{
    vec2 coordinate = placeInDrape(position);
    DrapeSample drape = DrapeSample(texture(drapeImage, coordinate, -0.6), toDrape[0].x * float(textureSize(drapeImage, 0).x));
#ifdef DRAPE_CLOSE_UPS
    drape = sharpened(drape, closeUp1, toCloseUp1, position);
#if DRAPE_CLOSE_UPS > 1
    drape = sharpened(drape, closeUp2, toCloseUp2, position);
#endif
#if DRAPE_CLOSE_UPS > 2
    drape = sharpened(drape, closeUp3, toCloseUp3, position);
#endif
#endif
    return DrapeSample(drapePaint(drape.paint, coordinate), drape.texelsInMetre);
}

// How much of a pixel is covered by lines at the whole values of `value`. They fade before they crowd together.
float lines(float value, float width)
{
    float perPixel = max(length(vec2(dFdx(value), dFdy(value))), 1e-7);
    float pixelsAway = abs(fract(value + 0.5) - 0.5) / perPixel;
    float cover = clamp(0.5 * width * pixelRatio + 0.5 - pixelsAway, 0.0, 1.0);
    return cover * (1.0 - smoothstep(0.1, 0.3, perPixel * pixelRatio));
}

vec4 contoursAt(Ground ground)
{
    // Level ground that lies exactly on a contour would be all line.
    vec2 counts = ground.height / contourIntervals;
    float cover = max(0.9 * lines(counts.x, 1.2), lines(counts.y, 2.0)) * step(0.002, ground.slope);
    return vec4(contourTint.rgb, 1.0) * min(1.3 * contourTint.a, 1.0) * cover;
}

vec4 metreGridAt(vec3 position)
{
    vec2 place = position.xy + eyeInPattern.xy;
    float cover = 0.0;
    float width = 0.8;
    for (float spacing = 1.0; spacing <= 1000.0; spacing *= 10.0) {
        cover = max(cover, max(lines(place.x / spacing, width), lines(place.y / spacing, width)) * min(0.6 * width, 0.6));
        width += 0.2;
    }
    return vec4(metreGridTint.rgb, 1.0) * metreGridTint.a * cover;
}

// The map washes its colours in sRGB. To match it, this is the wash that would do the same to ground of a middle tone.
vec4 viewshedAt(vec3 position)
{
    vec2 coordinate = (toViewshed * vec3(position.xy, 1.0)).xy;
#ifdef SIGHT_COUNTS
    vec4 wash = textureLod(viewshedMask, coordinate, 0.0);
    vec4 tint = vec4(fromSrgb(wash.rgb / max(wash.a, 0.004)), wash.a * smoothstep(0.25, 0.45, wash.a));
#else
    float seen = smoothstep(0.35, 0.65, textureLod(viewshedMask, coordinate, 0.0).r);
    vec4 tint = mix(hiddenTint, seenTint, seen);
#endif
    float opacity = isWithinTexture(coordinate) ? tint.a : 0.0;
    float left = 1.0 - opacity;
    vec3 root = opacity * sqrt(tint.rgb);
    return vec4(root * (root + 0.7 * left), 1.0 - left * left);
}

vec4 overlaysAt(Ground ground)
{
    vec4 paint = vec4(0.0);
#ifdef VIEWSHED
    paint = viewshedAt(ground.position);
#endif
#ifdef CONTOURS
    paint = laidOver(paint, contoursAt(ground));
#endif
#ifdef METRE_GRID
    paint = laidOver(paint, metreGridAt(ground.position));
#endif
    return paint;
}
