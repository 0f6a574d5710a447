uniform float opacity;

in vec4 colour;  // sRGB
in vec3 shape;   // the place within a round brush, and the share of its radius that is soft

out vec4 pixel;

void main()
{
    float cover = clamp((1.0 - length(shape.xy)) / shape.z, 0.0, 1.0);
    pixel = vec4(colour.rgb, colour.a * cover * opacity);
}
