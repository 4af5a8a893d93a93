// System calls made by Go code.
//
// A worker keeps its seat through a call, which is usually brief. If it is not, the monitor takes
// the seat, and the goroutine must find another when the call returns.
#include "runtime/hooks.h"
#include "runtime/scheduler.h"

#include <errno.h>
#include <grp.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_ERRNO = 4095 };

void RunSystemCall(void (*function)(void *), void *argument) {
    BeginCritical();
    Worker *worker = CurrentWorker();
    Seat *seat = worker->seat;
    seat->calls++;
    STORE(seat->caller, worker);
    RunBlocked(function, argument);
    if (LIKELY(REPLACE(seat->caller, worker, NULL))) {
        EndCritical();
        if (UNLIKELY(LOAD(worker->pauseRequested)) && THREAD->critical == 0) {
            STORE(worker->pauseRequested, false);
            Yield();
        }
        return;
    }
    bool seated = TakeSeat();
    if (!seated)
        ReadyShared(worker->current);
    ADD(Idle.seatlessCalls, -1);
    if (seated)
        EndCritical();
    else
        Park(NULL);
}

GO_CALL CallResult RawSystemCall(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3,
                                 uintptr_t a4, uintptr_t a5, uintptr_t a6) {
    // Not through libc, whose errno the child of a vfork would share with its parent.
    register uintptr_t r10 __asm__("r10") = a4, r8 __asm__("r8") = a5, r9 __asm__("r9") = a6;
    uintptr_t result = number;
    __asm__ volatile("syscall"
                     : "+a"(result), "+d"(a3)
                     : "D"(a1), "S"(a2), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    if (result >= (uintptr_t)-MAX_ERRNO)
        return (CallResult){UINTPTR_MAX, 0, -result};
    return (CallResult){result, a3, 0};
}

// The arguments may be the only pointers to their objects, so they stay on the stack.
typedef struct {
    uintptr_t number, arguments[6];
    CallResult result;
} Request;

static void perform(void *argument) {
    Request *request = argument;
    const uintptr_t *with = request->arguments;
    request->result =
        RawSystemCall(request->number, with[0], with[1], with[2], with[3], with[4], with[5]);
}

GO_CALL CallResult SystemCall(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3,
                              uintptr_t a4, uintptr_t a5, uintptr_t a6) {
    Request request = {number, {a1, a2, a3, a4, a5, a6}, {0}};
    RunSystemCall(perform, &request);
    return request.result;
}

// libc knows how to change the credentials of all threads, the collector's included.
static int changeCredentials(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3) {
    switch (number) {
    case SYS_setuid:
        return setuid((uid_t)a1);
    case SYS_setgid:
        return setgid((gid_t)a1);
    case SYS_setreuid:
        return setreuid((uid_t)a1, (uid_t)a2);
    case SYS_setregid:
        return setregid((gid_t)a1, (gid_t)a2);
    case SYS_setresuid:
        return setresuid((uid_t)a1, (uid_t)a2, (uid_t)a3);
    case SYS_setresgid:
        return setresgid((gid_t)a1, (gid_t)a2, (gid_t)a3);
    case SYS_setgroups:
        return setgroups(a1, (const gid_t *)a2);
    default:
        errno = ENOTSUP;
        return -1;
    }
}

GO_CALL CallResult AllThreadsCall(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3) {
    BeginCritical();
    bool failed = changeCredentials(number, a1, a2, a3) != 0;
    CallResult result = {failed ? UINTPTR_MAX : 0, 0, failed ? (uintptr_t)errno : 0};
    EndCritical();
    return result;
}
