#include "base/platform.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sched.h>
#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <string_view>
#include <system_error>

namespace fabricbom::core {
namespace {

constexpr std::size_t megabyte = 1U << 20U;

constexpr int interrupted_status = 2;

std::atomic<bool> ends_quietly = false;
std::atomic<int> caught_signal = 0;
sem_t signal_came;
void (*clean_up_before_exit)() = nullptr;

/// Safe in a signal handler.
[[noreturn]] void end_on_signal(int number) {
  if (ends_quietly && number != SIGXCPU) _exit(0);
  const std::string_view message =
      number == SIGXCPU ? "fabricbom: error[interrupted]: the limit on CPU time was reached\n"
                          "  help: raise it with `ulimit -t`; no file was left half written\n"
                        : "fabricbom: error[interrupted]: stopped before the end; no file was left half written\n";
  // A pipe that nobody reads must not keep us from ending.
  if (pollfd errors{STDERR_FILENO, POLLOUT, 0}; poll(&errors, 1, 0) == 1) {
    // The terminal's line may hold ^C and a progress bar.
    [[maybe_unused]] ssize_t written = stderr_is_terminal() ? write(STDERR_FILENO, "\n", 1) : 0;
    written = write(STDERR_FILENO, message.data(), message.size());
  }
  _exit(interrupted_status);
}

void wake_cleaner(int number) {
  const int saved = errno;
  caught_signal = number;
  sem_post(&signal_came);
  errno = saved;
}

/// A handler may neither lock nor allocate, so a thread does the work.
void* clean_up_on_signal(void* /*unused*/) {
  while (sem_wait(&signal_came) != 0) {
  }
  clean_up_before_exit();
  end_on_signal(caught_signal);
}

bool start_cleaner() {
  // The usual 8 MB would count against a cap on memory.
  constexpr std::size_t stack_bytes = 1U << 19U;
  pthread_attr_t attributes;
  if (sem_init(&signal_came, 0, 0) != 0 || pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t cleaner{};
  const bool started = pthread_create(&cleaner, &attributes, clean_up_on_signal, nullptr) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

void handle_signals(void (*clean_up)()) {
  clean_up_before_exit = clean_up;
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  struct sigaction action {};
  // With no thread to be had, the next run into the folder clears it, as after a kill.
  action.sa_handler = start_cleaner() ? wake_cleaner : end_on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGXCPU}) {
    // What nohup or a shell has told us to ignore stays ignored.
    struct sigaction inherited {};
    if (sigaction(number, nullptr, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
      sigaction(number, &action, nullptr);
  }
}

void end_quietly_when_stopped() { ends_quietly = true; }

void reserve_standard_streams() {
  // The stand-in is opened the wrong way round, so that using the stream still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }

bool standard_streams_meet() {
  struct stat out {};
  struct stat err {};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev &&
         out.st_ino == err.st_ino;
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void limit_malloc_arenas([[maybe_unused]] int most) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, most);
#endif
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 * megabyte);  // the most that it takes
  mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
#endif
  // Any plan fills about this much of the heap with small blocks, so that gets huge pages too.
  std::free(allocate_with_huge_pages(16 * megabyte));
}

void* allocate_with_huge_pages(std::size_t bytes) {
  constexpr std::size_t huge_page = 2 * megabyte;
  // Blocks are not aligned to huge pages, as malloc then cannot reuse them, and writing takes twice the memory.
  void* block = std::malloc(bytes);
  if (block == nullptr || bytes < huge_page / 2) return block;
  const std::size_t before = reinterpret_cast<std::uintptr_t>(block) % huge_page;
  const std::size_t around = (before + bytes + huge_page - 1) / huge_page * huge_page;
  madvise(static_cast<char*>(block) - before, around, MADV_HUGEPAGE);  // only advice
  return block;
}

std::filesystem::path make_private_folder(const std::filesystem::path& pattern) {
  std::string name = pattern;
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  return name;
}

bool is_own_folder(const std::filesystem::path& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

FileLock::FileLock(On kind, const std::filesystem::path& path)
    : descriptor_(open(path.c_str(),
                       O_CLOEXEC | (kind == On::folder ? O_RDONLY | O_DIRECTORY : O_RDWR | O_CREAT | O_NOFOLLOW),
                       S_IRUSR | S_IWUSR)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

FileLock::~FileLock() { close(descriptor_); }

void FileLock::lock() const { flock(descriptor_, LOCK_EX); }

FileLock::Attempt FileLock::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return Attempt::locked;
  return errno == EWOULDBLOCK ? Attempt::held_by_another : Attempt::unsupported;
}

bool FileLock::file_was_removed() const {
  struct stat status {};
  return fstat(descriptor_, &status) != 0 || status.st_nlink == 0;
}

}  // namespace fabricbom::core
