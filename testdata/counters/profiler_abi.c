/* Compiles only if the collector's declarations of CUPTI's profiler agree with the toolkit's. */
#include "counters/gpu_profiler_api.h"

#include <cupti_callbacks.h>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

#define SIZE(ours, last, theirs) \
    static_assert(ACCT_BLOCK_SIZE(ours, last) == CUpti_##theirs##_Params_STRUCT_SIZE, #theirs)
#define FIELD(ours, field, theirs, their_field) \
    static_assert(offsetof(struct ours, field) == offsetof(CUpti_##theirs##_Params, their_field), #their_field)

SIZE(acct_initialize, reserved, Profiler_Initialize);
SIZE(acct_chip, name, Device_GetChipName);
SIZE(acct_availability, image, Profiler_GetCounterAvailability);
SIZE(acct_host, host, Profiler_Host_Initialize);
SIZE(acct_metrics, count, Profiler_Host_ConfigAddMetrics);
SIZE(acct_config, image_size, Profiler_Host_GetConfigImageSize);
SIZE(acct_config, image, Profiler_Host_GetConfigImage);
SIZE(acct_enable, profiler, RangeProfiler_Enable);
SIZE(acct_object, object, RangeProfiler_Start);
SIZE(acct_data_size, data_size, RangeProfiler_GetCounterDataSize);
SIZE(acct_data, data, RangeProfiler_CounterDataImage_Initialize);
SIZE(acct_settings, target_level, RangeProfiler_SetConfig);
SIZE(acct_stop, all_submitted, RangeProfiler_Stop);
SIZE(acct_decode, dropped, RangeProfiler_DecodeData);
SIZE(acct_ranges, count, RangeProfiler_GetCounterDataInfo);
SIZE(acct_evaluate, values, Profiler_Host_EvaluateToGpuValues);
FIELD(acct_settings, replay, RangeProfiler_SetConfig, replayMode);
FIELD(acct_settings, first_level, RangeProfiler_SetConfig, minNestingLevel);
FIELD(acct_evaluate, range, Profiler_Host_EvaluateToGpuValues, rangeIndex);
static_assert(ACCT_AUTO_RANGE == (int)CUPTI_AutoRange && ACCT_KERNEL_REPLAY == (int)CUPTI_KernelReplay, "modes");
