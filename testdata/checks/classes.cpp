// Methods, templates and macros.
#include <vector>

#define ON_QUEUE_ONE _Pragma("acc update device(data[0:size]) async(1)")

template <typename T> struct Field {
    std::vector<T> values = std::vector<T>(1024);

    void exchange() {
        T *data = values.data();
        int size = static_cast<int>(values.size());
#pragma acc enter data create(data[0:size])
        ON_QUEUE_ONE // [A]
#pragma acc exit data copyout(data[0:size]) /* expect: error queue-race A */ \
    finalize
#pragma acc wait
    }
};

int main() {
    Field<float>().exchange();
    Field<double>().exchange();
#pragma acc udpate self(nothing) // expect: warning ignored-directive
#pragma GCC diagnostic push
    // #pragma acc wait
    return 0;
}
