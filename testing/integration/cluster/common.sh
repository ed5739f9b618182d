# shellcheck shell=bash
# testing/integration/dropin's ways, with level-3 BLAS in front too, and MPI that stays on this machine.
# shellcheck source=testing/integration/dropin/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../dropin/common.sh"

# shellcheck disable=SC2034
libraries=/usr/lib/$(uname -m)-linux-gnu
export TANDEM_LOG_FILE=$scratch/calls

# on_ranks COUNT COMMAND...: messages go through shared memory, and the launcher's own through the loopback interface.
on_ranks() {
    command -v mpirun.openmpi >/dev/null || skip "Open MPI is not installed"
    mpirun.openmpi -np "$1" --host "localhost:$1" --allow-run-as-root --oversubscribe --bind-to none --stdin none \
        --timeout 300 \
        --mca pml ob1 --mca btl self,vader --mca btl_vader_single_copy_mechanism none --mca plm isolated \
        --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1 "${@:2}"
}
