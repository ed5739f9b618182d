#!/usr/bin/env bash
# Usage: wheel.sh SIMULATOR_LIBRARY FOLDER
# Builds the wheel without CUDA, installs it beside NumPy 1.26 and then the newest, and tests it on the simulator.
# The build stays in FOLDER.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=testing/integration/interfaces/common.sh
source "$here/../interfaces/common.sh"
simulator=$1 folder=$2
unset PYTHONPATH

/usr/bin/python3 -m venv environment
PATH=$scratch/environment/bin:$PATH

# The extra follows nvcc's version.
pip install --quiet scikit-build-core
for pair in '12.4 nvidia-cublas-cu12' '13.0 nvidia-cublas==13\.\*'; do
    read -r release cublas <<<"$pair"
    printf '#!/bin/sh\necho "Cuda compilation tools, release %s"\n' "$release" >nvcc
    chmod +x nvcc
    CUDACXX=$scratch/nvcc env -C "$source_dir" python -B -c \
        'import sys, scikit_build_core.build as b; b.prepare_metadata_for_build_wheel(sys.argv[1])' "$scratch/$release"
    expect 0 "Requires-Dist: $cublas; extra == .cuda." grep Requires-Dist "$release"/*.dist-info/METADATA
done

pip wheel --quiet --no-deps --config-settings build-dir="$folder" --config-settings cmake.define.TANDEM_CUDA=OFF \
    "$source_dir"
pip install --quiet --only-binary :all: tandem_lapack-*-py3-none-linux_*.whl 'numpy==1.26.*' scipy

expect 0 '^GPU: +none: .*built without nvcc' tandem info
expect 0 'libtandem_scalapack.*libtandem_blas.*libtandem_report' tandem run --blas --report -- printenv LD_PRELOAD
# The command is a Python script, which must not pass its own signals and locale on.
for probe in 'grep SigIgn /proc/self/status' 'printenv LC_CTYPE'; do
    read -ra words <<<"$probe"
    bare=(env -u LC_ALL -u LC_CTYPE LANG=C)
    [[ $("${bare[@]}" tandem run -- "${words[@]}") == $("${bare[@]}" "${words[@]}") ]] || fail "'$probe' differs"
done

package=$(python -c 'import tandem; print(tandem.__path__[0])')
cp -L "$simulator" "$package/lib"
run_tests() {
    python "$here/loops.py" sim
    python "$here/process.py" "$package/bin/tandem" # the script would run each sitecustomize once more itself
}
run_tests
pip install --quiet --only-binary :all: --upgrade numpy scipy
run_tests
