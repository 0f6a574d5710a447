#include "output.glsl"

uniform sampler2D noiseTile;

flat in vec4 colour;
flat in vec2 discScale;
flat in vec3 centre;
flat in vec3 leaves;  // a place in the noise, and how far the disc is to look like foliage

void main()
{
    vec2 offset = (gl_PointCoord - 0.5) * discScale;
#ifdef DEFERRED
    // A wide disc of vegetation is mottled and has a ragged rim, or a crown would look like a bunch of balloons.
    vec3 grain = leaves.z * (2.0 * textureLod(noiseTile, leaves.xy + 0.07 * gl_PointCoord, 0.0).rgb - 1.0);
    if (dot(offset, offset) > 1.0 - 0.25 * leaves.z + 1.1 * grain.r) {
        discard;
    }
    vec3 normal = normalize(vec3(-1.5 * grain.gb, 1.0));
    Surface surface = solidSurface(centre, normal, colour.rgb * (1.0 + 0.9 * grain.r - 0.3 * leaves.z * offset.y));
    surface.kind = pointKind;
    writeSurface(surface);
#else
#ifndef CUT_CORNERS
    if (dot(offset, offset) > 1.0) {
        discard;
    }
#endif
    pixel = colour;
#endif
}
