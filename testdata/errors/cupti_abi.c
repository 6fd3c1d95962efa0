// Compiles only if the collector's own declarations agree with a CUDA toolkit's headers.
#include "../../native-collector/src/cuda/cupti.h"

#include <cupti.h>

#define SAME_FIELD(ours, theirs) \
    _Static_assert(offsetof(struct acct_cupti_call, ours) == offsetof(CUpti_CallbackData, theirs), #ours)
#define WORD(type, field, index) _Static_assert(offsetof(type, field) == 8 * index, #type "." #field)

SAME_FIELD(returned, callbackSite);
SAME_FIELD(function, functionName);
SAME_FIELD(parameters, functionParams);
SAME_FIELD(result, functionReturnValue);
SAME_FIELD(kernel, symbolName);
SAME_FIELD(context, context);
SAME_FIELD(context_id, contextUid);
SAME_FIELD(correlation_data, correlationData);
SAME_FIELD(correlation_id, correlationId);

_Static_assert(CUPTI_API_ENTER == 0 && CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED == 39, "constants");
_Static_assert((int)ACCT_CUPTI_DRIVER == CUPTI_CB_DOMAIN_DRIVER_API, "driver");
_Static_assert((int)ACCT_CUPTI_RUNTIME == CUPTI_CB_DOMAIN_RUNTIME_API, "runtime");
_Static_assert((int)ACCT_CUPTI_RESOURCE == CUPTI_CB_DOMAIN_RESOURCE, "resource");

// As the table in cuda_calls.c has them.
WORD(cuMemAlloc_v2_params, bytesize, 1);
WORD(cuMemAllocManaged_params, bytesize, 1);
WORD(cuMemAllocAsync_params, bytesize, 1);
WORD(cuMemAllocFromPoolAsync_params, bytesize, 1);
WORD(cuMemAllocPitch_v2_params, WidthInBytes, 2);
WORD(cuMemAllocPitch_v2_params, Height, 3);
WORD(cuMemCreate_params, size, 1);
WORD(cuLaunchKernel_params, hStream, 5);
WORD(cuLaunchCooperativeKernel_params, hStream, 5);
WORD(cuLaunchKernelEx_params, config, 0);
WORD(CUlaunchConfig, hStream, 4);
WORD(cuGraphLaunch_params, hStream, 1);
WORD(cuEventRecord_params, hStream, 1);
WORD(cuEventRecordWithFlags_params, hStream, 1);
