#pragma once

#include <system_error>

#include <pthread.h>

namespace navbench::engine {

// A shared mutex that lets no further search start while an edit waits. Under std::shared_mutex, searches that overlap
// keep an edit out for as long as they go on. No thread may hold it twice.
class EditLock {
 public:
  EditLock() = default;
  EditLock(const EditLock&) = delete;
  EditLock& operator=(const EditLock&) = delete;
  ~EditLock() { pthread_rwlock_destroy(&lock_); }

  void lock() { require(pthread_rwlock_wrlock(&lock_)); }
  void unlock() { pthread_rwlock_unlock(&lock_); }
  void lock_shared() { require(pthread_rwlock_rdlock(&lock_)); }
  void unlock_shared() { pthread_rwlock_unlock(&lock_); }

 private:
  static void require(int error) {
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot lock the map");
  }

  pthread_rwlock_t lock_ = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
};

}  // namespace navbench::engine
