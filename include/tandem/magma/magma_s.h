/* MAGMA declares its single precision here. Tandem declares the four precisions together. */
#include "magma_v2.h"
