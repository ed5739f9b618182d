    ! ---- Symmetric and Hermitian indefinite matrices. ipiv is always a host array. ----

#define SYMMETRY "sy"
#define TRF sytrf
#define TRF_GPU sytrf_gpu
#define TRS sytrs
#define TRS_GPU sytrs_gpu
#define SV sysv
#define SV_GPU sysv_gpu
#define TRI sytri
#define TRI_GPU sytri_gpu
#define CON sycon
#define CON_GPU sycon_gpu
#define TRS_VECTOR sytrs_vector
#define SV_VECTOR sysv_vector
#define C_TRF c_sytrf
#define C_TRF_GPU c_sytrf_gpu
#define C_TRS c_sytrs
#define C_TRS_GPU c_sytrs_gpu
#define C_SV c_sysv
#define C_SV_GPU c_sysv_gpu
#define C_TRI c_sytri
#define C_TRI_GPU c_sytri_gpu
#define C_CON c_sycon
#define C_CON_GPU c_sycon_gpu
#include "indefinite_twin.inc"

#define SYMMETRY SELF_ADJOINT
#define TRF hetrf
#define TRF_GPU hetrf_gpu
#define TRS hetrs
#define TRS_GPU hetrs_gpu
#define SV hesv
#define SV_GPU hesv_gpu
#define TRI hetri
#define TRI_GPU hetri_gpu
#define CON hecon
#define CON_GPU hecon_gpu
#define TRS_VECTOR hetrs_vector
#define SV_VECTOR hesv_vector
#define C_TRF c_hetrf
#define C_TRF_GPU c_hetrf_gpu
#define C_TRS c_hetrs
#define C_TRS_GPU c_hetrs_gpu
#define C_SV c_hesv
#define C_SV_GPU c_hesv_gpu
#define C_TRI c_hetri
#define C_TRI_GPU c_hetri_gpu
#define C_CON c_hecon
#define C_CON_GPU c_hecon_gpu
#include "indefinite_twin.inc"
