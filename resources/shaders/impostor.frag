#include "impostor.glsl"
#include "output.glsl"
#include "picture_noise.glsl"

uniform sampler2DArray impostors;  // their paint, and their shapes

in vec3 position;
in vec4 coordinate;
flat in vec4 toCameraAndMirroring;
flat in vec4 tintAndReach;

void main()
{
    vec4 paint = textureLod(impostors, vec3(coordinate.xy, 0.0), coordinate.z);
#ifdef DEFERRED
    if (paint.a < 0.4 || scatteredNoise() >= coordinate.w) {
        discard;
    }
    vec4 shape = textureLod(impostors, vec3(coordinate.xy, 1.0), coordinate.z) / paint.a;
    vec3 colour = paint.rgb / paint.a;
    vec2 across = 2.0 * shape.xy - 1.0;
    mat3 axes = cardAxes(toCameraAndMirroring.xyz, toCameraAndMirroring.w);
    vec3 normal = normalize(axes * vec3(across, sqrt(max(1.0 - dot(across, across), 0.05))));
    vec3 onLeaf = position - normalize(position) * (2.0 * shape.z - 1.0) * tintAndReach.w;

    Surface surface = solidSurface(onLeaf, normal, colour * colour * tintAndReach.rgb);
    surface.kind = leafKind;
    surface.openness = shape.w;
    writeSurface(surface);
#else
    if (paint.a < 0.45) {
        discard;
    }
#endif
}
