// A tiny array language that shows its frames to acct. Like its model, it does not check an allocation, and later
// complains that a launch is not configured.
//
//     NAME = zeros PERCENT      allocates that share of the device
//     smooth NAME               calls a precompiled library function, which launches a kernel
#include "acct.h"

#include <cstdio>
#include <map>
#include <string>

struct Array {
    float *cells = nullptr;
    unsigned blocks = 0;
};

struct Frame {
    Frame(const char *file, int line, const char *function) {
        acct_frame_push(file, line, function);
    }
    ~Frame() {
        acct_frame_pop();
    }
};

__global__ void halve(float *cells) {
    cells[blockIdx.x] /= 2;
}

static Array zeros(int percent) {
    size_t unused, capacity;
    cudaMemGetInfo(&unused, &capacity);
    Array array;
    if (cudaMalloc(&array.cells, capacity / 100 * percent) == cudaSuccess)
        array.blocks = 64;
    return array;
}

static bool smooth(const Array &array) {
    Frame frame("filters.qlib", 0, "smooth");
    halve<<<array.blocks, 1>>>(array.cells);
    if (cudaGetLastError() == cudaSuccess)
        return true;
    const char *message = "__global__ function call is not configured";
    acct_error("interpreter", message);
    std::fprintf(stderr, "%s\n", message);
    return false;
}

int main(int argc, char **argv) {
    std::FILE *script = argc == 2 ? std::fopen(argv[1], "r") : nullptr;
    if (!script)
        return 2;
    std::map<std::string, Array> arrays;
    char text[200], name[64];
    for (int line = 1, percent; std::fgets(text, sizeof text, script); line++) {
        Frame frame(argv[1], line, "main");
        if (std::sscanf(text, "%63s = zeros %d", name, &percent) == 2)
            arrays[name] = zeros(percent);
        else if (std::sscanf(text, "smooth %63s", name) == 1 && !smooth(arrays[name]))
            return 1;
    }
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
