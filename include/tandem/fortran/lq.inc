    ! ---- LQ, whose reflectors are rows ----

#define STEM "lq"
#define LENGTH cols
#define COUNT rows
#define FACTOR gelqf
#define FACTOR_GPU gelqf_gpu
#define C_FACTOR c_gelqf
#define C_FACTOR_GPU c_gelqf_gpu
#define FORM_Q orglq
#define FORM_Q_GPU orglq_gpu
#define C_FORM_Q c_orglq
#define C_FORM_Q_GPU c_orglq_gpu
#define APPLY_Q ormlq
#define APPLY_Q_GPU ormlq_gpu
#define C_APPLY_Q c_ormlq
#define C_APPLY_Q_GPU c_ormlq_gpu
#include "reflectors.inc"
