/* MAGMA declares its double complex precision here. Tandem declares the four precisions together. */
#include "magma_v2.h"
