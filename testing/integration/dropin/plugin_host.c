/* Usage: plugin_host {0|32|64 LIBRARY}...
 * Loads each library outside the global scope, as Python does. With 0 it stays. Otherwise its `solve` is called with
 * integers of that many bits, and it is unloaded. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Solve)(void*, void*, void*, void*, void*, void*, void*, void*);

static void require(int condition, const char* complaint) {
    if (condition) return;
    puts(complaint);
    exit(EXIT_FAILURE);
}

static void check(Solve solve, int wide) {
    const int32_t narrow_pivots[] = {2, 2};
    const int64_t wide_pivots[] = {2, 2};
    int64_t n = 2, one = 1, info = 0, ipiv[2] = {0};
    double a[] = {0, 2, 2, 0}, b[] = {2, 4};
    solve(&n, &one, a, &n, ipiv, b, &n, &info);
    require(info == 0 && b[0] == 2 && b[1] == 1, "the solution is wrong");
    require(wide ? memcmp(ipiv, wide_pivots, sizeof wide_pivots) == 0
                 : memcmp(ipiv, narrow_pivots, sizeof narrow_pivots) == 0,
            "the pivots have the wrong width");
    require(dlerror() == NULL, "the call left an error in dlerror");
}

int main(int argc, char** argv) {
    for (int i = 1; i + 1 < argc; i += 2) {
        const char* const path = argv[i + 1];
        void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        require(library != NULL, path);
        if (strcmp(argv[i], "0") == 0) continue;

        Solve solve = NULL;
        *(void**)&solve = dlsym(library, "solve");
        check(solve, strcmp(argv[i], "64") == 0);
        dlclose(library);
        require(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL, "the plug-in was not unloaded");
    }
    puts("right");
    return 0;
}
