// What every shader knows of the frame. Positions are in world space with the camera at the origin, and colours are
// in linear light until they are shown.

uniform mat4 toClip;
uniform float pixelSize;   // a metre ahead
uniform float pixelRatio;  // pixels in a device-independent one
uniform float exaggeration;
uniform float eyeHeight;   // true metres

// A position plus this is fixed to the map, give or take whole periods.
uniform vec3 eyeInPattern;
uniform float patternPeriod;

uniform vec3 curve;  // true metres in one of x and of y, and the fall of level ground per square metre
uniform vec4 curveTerms;

// Where a position on the flat map is seen, on a curved Earth. It is EarthCurve::bend.
vec3 bent(vec3 position)
{
    vec2 at = position.xy * curve.xy;
    vec2 aside = vec2(curveTerms.x * at.x * at.y, dot(curveTerms.yz, at * at));
    vec2 seen = at + aside / (1.0 + curveTerms.w * dot(at, at));
    return vec3(seen, position.z - curve.z * dot(seen, seen));
}

// The inverse of that.
vec3 unbent(vec3 seen)
{
    vec2 at = seen.xy;
    for (int turn = 0; turn < 2; ++turn) {
        at = seen.xy - vec2(curveTerms.x * at.x * at.y, dot(curveTerms.yz, at * at)) / (1.0 + curveTerms.w * dot(at, at));
    }
    return vec3(at / curve.xy, seen.z + curve.z * dot(seen.xy, seen.xy));
}

float heightOf(vec3 position)
{
    return eyeHeight + position.z / exaggeration;
}

// The sine of the slope that a surface would have with no exaggeration.
float trueSlopeOf(vec3 normal)
{
    return length(normalize(vec3(normal.xy, normal.z * exaggeration)).xy);
}

// Where a surface lies in a pattern. Cliffs and walls take it from the side, or it would run down them in streaks.
vec2 placeOnFace(vec3 place, vec3 normal)
{
    vec3 facing = abs(normal);
    vec2 side = vec2(facing.x > facing.y ? place.y : place.x, place.z);
    return facing.z > 0.55 ? place.xy : side;
}

// This is a few instructions, where the built-in one is dozens.
float roughLog2(float value)
{
    return float(floatBitsToInt(value)) / 8388608.0 - 127.0;
}

// For a pixel that is this many texels wide. Two mipmaps are blended only near the change from one to the next, which
// saves llvmpipe most of its second reads.
float mipLevelFor(float texels)
{
    float level = roughLog2(texels + 1e-6);
    return floor(level) + clamp(4.0 * fract(level) - 1.5, 0.0, 1.0);
}

// Close to the sRGB curve, with no call to pow.
vec3 fromSrgb(vec3 colour)
{
    return colour * (colour * (colour * 0.305 + 0.682) + 0.013);
}

// The tone curve, back to sRGB. Bright light rolls off, so that sunlit snow keeps its shape.
vec4 shown(vec3 light)
{
    vec3 root = sqrt(clamp(light, 0.0, 1.5));
    vec3 excess = max(root - 0.7, 0.0);
    return vec4(root * (1.14 - 0.14 * root) - 0.677 * excess * excess, 1.0);
}
