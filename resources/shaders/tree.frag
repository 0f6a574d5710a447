#include "face_normal.glsl"
#include "output.glsl"
#include "picture_noise.glsl"

uniform sampler2DArray foliageTiles;

in vec3 position;
in vec3 normal;
in vec3 coordinate;
in vec4 shade;
flat in float dissolved;

void main()
{
    // Mipmaps thin the leaves, so less than half is asked of them.
    vec4 texel = texture(foliageTiles, coordinate, -0.5);
#ifdef DEFERRED
    // A card of leaves that is seen edge-on would be a smear, so it thins away. The first tile is bark.
    float facing = coordinate.z < 0.5 ? 1.0 : abs(dot(faceNormal(position), normalize(position)));
    if (texel.a * smoothstep(0.08, 0.4, facing) < 0.38 || scatteredNoise() < dissolved) {
        discard;
    }
    Surface surface = solidSurface(position, normalize(normal), fromSrgb(texel.rgb / texel.a) * shade.rgb);
    surface.kind = leafKind;
    surface.openness = shade.a;
    writeSurface(surface);
#else
    if (texel.a < 0.45) {
        discard;
    }
#endif
}
