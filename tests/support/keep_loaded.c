// Preloaded under ASan. Mesa unloads its driver before the search for leaks, which would then take all that the
// driver's globals held for lost, and could name no function in it.
int dlclose(void* library)
{
    (void)library;
    return 0;
}
