#!/usr/bin/env bash
# Usage: packaging.sh find_package|pkg_config|symbols|fetch_content|deb|tarball|release BUILD_DIR
# Gets Tandem in that way, then builds and runs examples with it outside the checkout.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
build_dir=$2
prefix="$scratch/moved here"

mkdir user
cp "$source_dir"/examples/{solve.c,fit.cpp,magma.c,fortran77.f,fortran2008.f90} \
    "$source_dir"/testing/integration/interfaces/{lapack_user.c,consumer/CMakeLists.txt} "$source_dir"/testing/integration/cluster/blas_user.c user

skip() {
    echo "Skipped, because $*."
    exit 77
}

quietly() { "$@" >output 2>&1 || fail "$*"$'\n'"$(cat output)"; }

library_dir() { dirname "$(find "$prefix" -name libtandem.so)"; }

# Naming the component keeps the install_manifest.txt of a real installation.
install_and_move() {
    quietly cmake --install "${1:-$build_dir}" --prefix "$scratch/installed" --strip --component Unspecified
    mv installed "$prefix"
    if grep -rIlF -e "$source_dir/include" -e "$build_dir/lib" -e "$scratch" "$prefix"; then
        fail "these files hold a fixed path"
    fi
}

# The simulator is not installed. It is lent to the tree so that the device example can run without a GPU.
run_examples() {
    local programs=$1 libraries=$2
    cp -P "$build_dir"/lib/libtandem_sim.so* "$libraries"
    expect 0 'dgesv took' "$programs/solve"
    expect 0 'geqrs took' "$programs/fit"
    expect 0 'solved' env TANDEM_BACKEND=sim "$programs/magma"
    quietly "$programs/lapack_user"
    readelf --dynamic "$programs/lapack_user" >dynamic
    expect 0 libtandem_lapack grep --max-count 1 NEEDED dynamic
    expect 0 '^tandem: dgemm' env TANDEM_LOG=1 "$programs/blas_user"
    if [[ -e $libraries/libtandem_fortran.so ]]; then
        expect 0 '^tandem: dsyevd' env TANDEM_LOG=1 "$programs/fortran77"
        expect 0 'tandem_gesv took' "$programs/fortran2008"
    fi
}

build_with_cmake() {
    quietly cmake -S user -B user/build "$@"
    quietly cmake --build user/build --parallel "$(nproc)"
}

use_prefix() {
    build_with_cmake -DCMAKE_PREFIX_PATH="$prefix"
    run_examples user/build "$(library_dir)"
    quietly "${CC:-cc}" -DCALL_DGETRF user/lapack_user.c -llapack -lm -o plain
    expect 0 '^dgetrf +host +2 ' "$prefix/bin/tandem" run --blas --report -- ./plain
}

check_find_package() {
    install_and_move
    use_prefix
}

check_pkg_config() {
    command -v pkg-config >/dev/null || skip "there is no pkg-config"
    prefix=$scratch/moved # a shell splits pkg-config's output at spaces
    install_and_move
    local libraries
    libraries=$(library_dir)
    export PKG_CONFIG_PATH=$libraries/pkgconfig
    build() {
        local compiler=$1 source=$2 flags
        read -ra flags < <(pkg-config --cflags --libs "$3")
        quietly "$compiler" "user/$source" -Wl,--as-needed,-rpath,"$libraries" "${flags[@]}" "${@:4}" -lm \
            -o "${source%.*}"
    }
    build "${CC:-cc}" solve.c tandem
    build "${CXX:-c++}" fit.cpp tandem
    build "${CC:-cc}" magma.c tandem-magma
    build "${CC:-cc}" lapack_user.c tandem-lapack -llapack
    build "${CC:-cc}" blas_user.c tandem-blas -lblas
    if [[ -e $libraries/libtandem_fortran.so ]]; then
        build "${FC:-gfortran}" fortran77.f tandem-lapack
        build "${FC:-gfortran}" fortran2008.f90 tandem-fortran

        # The installed source needs no other file.
        cp "$prefix/include/tandem/tandem.F90" .
        quietly "${FC:-gfortran}" tandem.F90 user/fortran2008.f90 -L"$libraries" -Wl,-rpath,"$libraries" -ltandem -o own
        expect 0 'tandem_gesv took' ./own
    fi
    run_examples . "$libraries"
}

check_symbols() {
    install_and_move
    cd "$(library_dir)"
    local library name public c_api
    c_api=$(grep -ohE '\btandem_\w+' "$prefix"/include/tandem/{tandem.h,c/*.h} | paste -sd '|')
    for library in libtandem*.so.*.*; do
        name=${library%%.so*}
        case $name in
            libtandem) public="$c_api|tandem_(private|magma)_entries|tandem_python_.*" ;; # our own libraries' ways in
            libtandem_cuda) public=tandem_device_library ;;
            libtandem_lapack) public='(scipy_)?([sdcz][a-z0-9]+_(64_)?|LAPACKE_\w+)|dlclose' ;;
            libtandem_blas) public='(scipy_)?([sdcz][a-z0-9]+_(64_)?|cblas_[sdcz]\w+)|pilaenv_|dlclose' ;;
            libtandem_report) public='(scipy_)?[sdcz][a-z0-9]+_(64_)?|dlclose|execv[ep]?|posix_spawnp?|system|popen' ;;
            libtandem_scalapack) public='p[sdcz](laswp|gesvd|gemm|tr[ms]m|(sy|he)(mm|r2?k|ev[drx]?|gvx))_|pilaenv_' ;;
            libtandem_fortran) public='\w*tandem\w+' ;;
            libtandem_magma) public='magma\w+|lapack_\w+_const' ;;
            *) fail "$library is installed, and this test does not know it" ;;
        esac
        if exported "$library" | grep -vxE "$public|TANDEM[_0-9.]*"; then fail "$library exports these private names"; fi
        expect 0 "soname: \[${library%.*.*}\]" readelf --dynamic "$library"
        [[ -e ${library%.*.*} ]] || fail "no file has the soname of $library"
        if readelf --dynamic "$library" | grep -F "$build_dir/"; then fail "$library looks in the build folder"; fi
        if env -u LD_LIBRARY_PATH ldd "$library" | grep 'not found'; then fail "$library cannot be loaded"; fi
    done
    if ldd libtandem.so | grep -iE 'cuda|blas|lapack'; then fail "libtandem links these"; fi
}

# A user who wants only the libraries has none of the packages that the tests need.
check_fetch_content() {
    git -C "$source_dir" rev-parse HEAD >commit 2>/dev/null || skip "this is not a git checkout"
    build_with_cmake -DTANDEM_URL="file://$source_dir" -DTANDEM_TAG="$(cat commit)" -DTANDEM_CUDA=OFF \
        -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,CLI11,fmt,Eigen3}=ON
    run_examples user/build user/build/_deps/tandem-build/lib
    if find user/build -name 'libtandem_scalapack*' -o -type f -name tandem | grep .; then
        fail "a target that nothing uses was built"
    fi
}

check_deb() {
    command -v dpkg-deb >/dev/null || skip "there is no dpkg-deb"
    quietly cpack --config "$build_dir/CPackConfig.cmake" -G DEB -B "$scratch"
    expect 0 'liblapack' dpkg-deb --field tandem_*.deb Depends
    dpkg-deb --extract tandem_*.deb root
    prefix=$scratch/root/usr
    use_prefix
}

check_tarball() {
    quietly cpack --config "$build_dir/CPackConfig.cmake" -G TGZ -B "$scratch"
    mkdir "$prefix"
    tar --extract --file tandem-*.tar.gz --directory "$prefix" --strip-components 1
    use_prefix
}

check_release() {
    local nvcc megabytes
    nvcc=$(sed -n 's/^CMAKE_CUDA_COMPILER:[A-Z]*=//p' "$build_dir/CMakeCache.txt")
    [[ -x $nvcc ]] || skip "there is no nvcc"
    quietly cmake -S "$source_dir" -B "$scratch/release" --preset release -DCMAKE_CUDA_COMPILER="$nvcc"
    quietly cmake --build release --parallel "$(nproc)"
    install_and_move "$scratch/release"
    megabytes=$(du --summarize --apparent-size --block-size MB "$prefix" | grep -oE '^[0-9]+')
    echo "The release takes $megabytes MB."
    ((megabytes < 60)) || fail "that is not under 60 MB"
    use_prefix
}

"check_$1"
