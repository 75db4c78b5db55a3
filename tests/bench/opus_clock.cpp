// Adds up the CPU time that a process spends encoding and decoding in libopus.
//
// It is loaded through LD_AUDIT, so the process needs no hook. LD_PRELOAD would not do:
// ctypes asks libopus itself for each function. The total, in nanoseconds, is kept in the
// file that OPUS_CLOCK_FILE names.

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>

#include <opus/opus.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace {

int64_t *total_ns;

int64_t thread_ns() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

template<typename Function> struct Timed;

template<typename... Args> struct Timed<int(Args...)> {
  static inline int (*real)(Args...);

  static int call(Args... args) {
    const int64_t start = thread_ns();
    const int result = real(args...);
    __atomic_fetch_add(total_ns, thread_ns() - start, __ATOMIC_RELAXED);
    return result;
  }

  static uintptr_t wrap(uintptr_t address) {
    real = reinterpret_cast<decltype(real)>(address);
    return reinterpret_cast<uintptr_t>(call);
  }
};

}  // namespace

extern "C" unsigned la_version(unsigned version) {
  const int file = open(getenv("OPUS_CLOCK_FILE"), O_RDWR | O_CLOEXEC);
  void *memory = mmap(nullptr, sizeof(*total_ns), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  total_ns = static_cast<int64_t *>(memory);
  return memory == MAP_FAILED ? 0 : version;
}

extern "C" unsigned la_objopen(link_map *library, Lmid_t, uintptr_t *) {
  return strstr(library->l_name, "/libopus.") != nullptr ? LA_FLG_BINDTO : 0;
}

extern "C" uintptr_t la_symbind64(Elf64_Sym *symbol, unsigned, uintptr_t *, uintptr_t *, unsigned *, const char *name) {
  if (strcmp(name, "opus_encode") == 0)
    return Timed<decltype(opus_encode)>::wrap(symbol->st_value);
  if (strcmp(name, "opus_decode") == 0)
    return Timed<decltype(opus_decode)>::wrap(symbol->st_value);
  return symbol->st_value;
}
