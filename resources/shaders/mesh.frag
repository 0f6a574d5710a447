#include "ground.glsl"
#include "mesh_shadows.glsl"

uniform vec3 materialColour;
uniform sampler2D materialTexture;
uniform float groundTolerance;  // an angle

in vec3 position;
in vec4 smoothNormal;
#ifdef VERTEX_COLOURS
in vec3 colour;
#endif
#ifdef TEXTURED
in vec2 coordinate;
#endif

// It is looked up a little off the surface, since neither the map nor a simplified chunk follows that exactly.
float sunShareAt(vec3 normal)
{
    return meshSunShare(position, normal * (1.5 * shadowTexel + 0.5 * groundTolerance * length(position)));
}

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

#ifdef SHADOW_MAP
    ground.sunShare = sunShareAt(trueNormal);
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
