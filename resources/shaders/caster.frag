// A shadow map takes only depth.
void main()
{
}
