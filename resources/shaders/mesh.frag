#include "ground.glsl"
#include "mesh_shadows.glsl"

uniform vec3 materialColour;
uniform sampler2D materialTexture;

in vec3 position;
in vec4 smoothNormal;
#ifdef VERTEX_COLOURS
in vec3 colour;
#endif
#ifdef TEXTURED
in vec2 coordinate;
#endif

void main()
{
    vec3 face = faceNormal(position);
    vec3 trueFace = normalize(vec3(face.xy, face.z * exaggeration));
    vec3 trueNormal = blendedNormal(smoothNormal, trueFace);

    Ground ground;
    ground.position = position;
    ground.normal = normalize(vec3(trueNormal.xy * exaggeration, trueNormal.z));
    ground.height = heightOf(position);
    ground.prominence = 0.0;

    // The walker is stopped by faces, not by their blend. Nothing grows on a ceiling.
#ifdef SLOPE_RAMP
    ground.slope = length(trueFace.xy);
#else
    ground.slope = trueNormal.z < 0.0 ? 1.0 : length(trueNormal.xy);
#endif

    ground.uphill = 0.85 * ground.slope;

    // The full picture looks the shadow up as it lights each pixel: once, and not for every face that touches it.
#if defined(SHADOW_MAP) && !defined(DEFERRED)
    ground.sunShare = meshSunShare(position, offsetFromMesh(position, trueNormal));
#else
    ground.sunShare = 1.0;
#endif

    ground.paint = materialColour;
#ifdef VERTEX_COLOURS
    ground.paint *= clamp(colour, 0.0, 1.0);
#endif
#ifdef TEXTURED
    vec4 texel = texture(materialTexture, coordinate, -0.4);
    ground.paint *= fromSrgb(texel.rgb + 0.5 * (1.0 - texel.a));
#endif

    writeGround(ground, ground.height);
}
