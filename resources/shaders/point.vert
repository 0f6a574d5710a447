#include "air.glsl"

// The eye, at true scale, is the sum of these.
uniform vec3 coarseEye;
uniform vec3 fineEye;

uniform float discWidth;   // metres
uniform float widestDisc;  // pixels
uniform float flatness;    // 1 for discs that lie on the ground, 0 for those that face the camera
uniform vec2 leafiness;    // of a point that is not green, and of one that is

layout(location = 0) in vec3 point;
layout(location = 2) in vec4 pointColour;

flat out vec4 colour;
flat out vec2 discScale;
flat out vec3 centre;
flat out vec3 leaves;

void main()
{
    vec3 position = ((point - coarseEye) - fineEye) * vec3(1.0, 1.0, exaggeration);
    vec3 seen = bent(position);
    float range = length(seen);
    vec3 ray = position / length(position);

    // A disc has one depth all over, so one that lies flat is brought forward, or the ground would cut it in half.
    gl_Position = toClip * vec4(seen * max(1.0 - flatness * discWidth / range, 0.5), 1.0);
    float pixels = clamp(discWidth / ((toClip * vec4(seen, 1.0)).w * pixelSize), 1.0, max(widestDisc, 1.0));
#ifdef CUT_CORNERS
    // Squares of a disc's area. With no hole to cut, a software rasteriser can test depths before it shades.
    pixels = max(0.886 * pixels, 1.0);
#endif
    gl_PointSize = pixels;
    gl_Position = pointColour.a > 0.0 ? gl_Position : vec4(0.0, 0.0, 2.0, 1.0);  // out of sight

    // However small or thin it is, it keeps the pixel that it is in.
    float height = pixels * mix(1.0, abs(ray.z), flatness);
    discScale = 2.0 * pixels / max(vec2(pixels, height), 1.5);

#ifdef DISTANCE
    colour = vec4(range);
#elif defined(DEFERRED)
    colour = vec4(0.9 * fromSrgb(pointColour.rgb), 1.0);
    centre = position * max(1.0 - flatness * discWidth / range, 0.5);

    // Leaves in shadow are photographed nearly black.
    bool isGreen = pointColour.g > max(0.97 * pointColour.r, 1.08 * pointColour.b) || dot(pointColour.rgb, vec3(1.0)) < 0.9;
    leaves = vec3(fract(7.3 * point.xy + 3.1 * point.z), (isGreen ? leafiness.y : leafiness.x) * smoothstep(4.0, 12.0, pixels));
#else
    colour = shown(seenAs(0.9 * fromSrgb(pointColour.rgb) * lightOn(vec3(0.0, 0.0, 1.0), 1.0), position));
#endif
}
