// What every shader knows of the frame. Positions are in world space with the camera at the origin, and colours are
// in linear light until they are shown.

uniform mat4 toClip;
uniform float pixelSize;   // a metre ahead
uniform float pixelRatio;  // pixels in a device-independent one
uniform float exaggeration;

// A position plus this is fixed to the map, give or take whole periods.
uniform vec3 eyeInPattern;
uniform float patternPeriod;

// Close to the sRGB curves, with no call to pow.
vec3 fromSrgb(vec3 colour)
{
    return colour * (colour * (colour * 0.305 + 0.682) + 0.013);
}

vec3 toSrgb(vec3 light)
{
    return 1.14 * sqrt(light) - 0.14 * light;
}

// Bright light rolls off, so that sunlit snow keeps its shape.
vec4 shown(vec3 light)
{
    const float knee = 0.6;
    vec3 excess = max(light - knee, 0.0);
    vec3 rolled = clamp(light, 0.0, knee) + excess / (1.0 + excess / (1.0 - knee));
    return vec4(toSrgb(rolled), 1.0);
}
