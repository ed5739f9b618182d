# Checks an identity for each of Julia's common functions, and prints a hash of the bits that it compared.
using LinearAlgebra
using Random: Xoshiro

const n = 40

# LAPACK's test ratio, with its threshold.
function check(name, actual, expected)
    ratio = norm(actual - expected, 1) / (n * eps() * norm(expected, 1))
    ratio < 30 || error("the test ratio of $name is $ratio")
    println(name, " ", foldr(hash, actual; init = UInt(0)))
end

product(a, b) = [sum(a[i, :] .* b[:, j]) for i in axes(a, 1), j in axes(b, 2)]

for T in (Float64, ComplexF64)
    random = Xoshiro(1)
    a = randn(random, T, n, n) + n * reverse(Matrix(I, n, n); dims = 1)  # well-conditioned, and LU swaps its rows
    tall = randn(random, T, 2n, n)
    x = randn(random, T, n, 5)
    definite = Hermitian(tall' * tall)
    indefinite = Hermitian(a + a')

    check("a * b", a * x, product(a, x))
    check("a' * a", definite.data, product(tall', tall))
    check("a \\ b", a \ (a * x), x)
    check("inv", inv(a) * (a * x), x)
    check("cholesky", cholesky(definite) \ (definite * x), x)
    check("bunchkaufman", bunchkaufman(indefinite) \ (indefinite * x), x)
    check("rdiv!", rdiv!(a * triu(definite.data), UpperTriangular(definite.data)), a)
    check("least squares", tall \ (tall * x), x)
    check("svd", Matrix(svd(tall)), tall)

    values, vectors = eigen(indefinite)
    check("eigen", vectors * Diagonal(values) * vectors', Matrix(indefinite))
    values, vectors = eigen(indefinite, 2:6)
    check("eigen with a range", vectors * Diagonal(values), indefinite * vectors)
    values, vectors = eigen(indefinite, definite)
    check("eigen of a pencil", definite * vectors * Diagonal(values), indefinite * vectors)

    issuccess(lu(zeros(T, n, n); check = false)) && error("lu took a singular matrix")
    isposdef(indefinite) && error("cholesky took an indefinite matrix")
end
