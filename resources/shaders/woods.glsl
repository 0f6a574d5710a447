// Where woods grow. Scatter, in C++, plants the trees by the same rule.

uniform vec3 toCountry;  // an offset and a scale, from a position to the noise that parts forests from open country

vec2 placeInCountry(vec3 position)
{
    return toCountry.xy + position.xy * toCountry.z;
}

// `woodland` is the palette's share of woods. The noises are kilometres, hundreds and tens of metres across. Trees
// follow the gullies, and leave the crests bare.
float woodsShare(float woodland, float country, float region, float copse, float prominence)
{
    float shelter = 0.24 * country + 0.36 * region + 0.24 * copse - 0.13 * prominence;
    return clamp(14.0 * (woodland + shelter - 0.52), 0.0, 1.0) * min(5.0 * woodland, 1.0);
}
