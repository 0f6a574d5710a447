// A card's right, its up, and the way to the camera. `mirroring` is 1, or -1 to show the tree the other way round.
mat3 cardAxes(vec3 toCamera, float mirroring)
{
    vec3 right = normalize(vec3(-toCamera.y, toCamera.x, 0.0) + vec3(1e-5, 0.0, 0.0));
    return mat3(right * mirroring, cross(toCamera, right), toCamera);
}
