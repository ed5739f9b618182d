/* Behaves as libblastrampoline does when only a library with 64-bit integers stands behind it: every name exists in
 * both widths, and the plain ones complain and do nothing. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

static void complain(void) { fputs("no library stands behind this name\n", stderr); }

static void* behind(const char* name) { return dlsym(dlopen("libopenblas64.so.0", RTLD_LAZY | RTLD_DEEPBIND), name); }

void (*lbt_get_default_func(void))(void) { return complain; }

const void* lbt_get_forward(const char* name, int32_t width, int32_t convention) {
    void (*const stub)(void) = complain;
    (void)convention;
    return width == 64 ? behind(name) : *(void* const*)&stub;
}

#define BOTH_WIDTHS(name)                                                                                       \
    void name##_(void) { complain(); }                                                                          \
    void name##_64_(void* a, void* b, void* c, void* d, void* e, void* f, void* g, void* h, void* i, void* j) { \
        void (*routine)(void*, void*, void*, void*, void*, void*, void*, void*, void*, void*) = NULL;           \
        *(void**)&routine = behind(#name "_");                                                                  \
        routine(a, b, c, d, e, f, g, h, i, j);                                                                  \
    }

BOTH_WIDTHS(ilaver)
BOTH_WIDTHS(dgetrf)
BOTH_WIDTHS(dgetrf2)
BOTH_WIDTHS(dgetrs)
