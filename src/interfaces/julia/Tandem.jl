"""
Loading this module puts Tandem in front of Julia's own OpenBLAS, for LAPACK and level-3 BLAS.

Julia calls those through a table in libblastrampoline, which no preload can reach.
"""
module Tandem

using Libdl: dlopen, dlsym
using LinearAlgebra: BLAS

load(name) = dlopen(joinpath(dirname(@__DIR__), "lib$name.so.@PROJECT_VERSION_MAJOR@"))
find(library, name) = dlsym(library, name; throw_error = false)

# The library that the table leads to. Tandem must know its names, so as to hand calls back to it.
function own_library()
    libraries = BLAS.get_config().loaded_libs
    index = findlast(library -> library.interface == :ilp64, libraries)
    if index === nothing || libraries[index].suffix != "64_"
        error("Tandem needs a BLAS with names such as dgemm_64_, as Julia's own OpenBLAS has. Found: $libraries")
    end
    libraries[index]
end

function __init__()
    own = own_library()
    if ccall(dlsym(load("tandem"), :tandem_set), Cint, (Cstring, Cstring), "TANDEM_HOST_LAPACK", own.libname) != 0
        error("Tandem cannot use $(own.libname)")
    end
    for drop_in in load.(("tandem_lapack", "tandem_blas")), name in BLAS.get_config().exported_symbols
        # A declined call goes to another library's routine of the same name, if there is one. For dgemm_64_ that could
        # be libblastrampoline's, which leads back here. This spelling takes the same arguments, and it is not in there.
        routine = find(drop_in, "scipy_$(name)64_")
        if routine !== nothing && find(own.handle, "$(name)64_") !== nothing
            BLAS.lbt_set_forward(name, routine, :ilp64)
        end
    end
end

end
