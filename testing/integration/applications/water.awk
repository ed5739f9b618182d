# Usage: awk -v side=N -f water.awk
# Prints a cube of N^3 water molecules in the XYZ format, at the density of the liquid. Each is turned in its own way.
function atom(element, x, y, z) { printf "%s %10.5f %10.5f %10.5f\n", element, x, y, z }

BEGIN {
    spacing = 3.1  # all lengths are in angstroms
    along = 0.586  # from O to H, along the molecule's axis
    across = 0.757

    print 3 * side ^ 3
    print "water"
    for (i = 0; i < side ^ 3; i++) {
        x = spacing * (i % side)
        y = spacing * (int(i / side) % side)
        z = spacing * int(i / side ^ 2)
        turn = 2.4 * i
        tilt = 1.1 * i
        atom("O", x, y, z)
        for (sign = -1; sign <= 1; sign += 2) {
            u = along * cos(tilt)
            v = across * sign
            atom("H", x + u * cos(turn) - v * sin(turn), y + u * sin(turn) + v * cos(turn), z + along * sin(tilt))
        }
    }
}
