// Debian's Qt is built without the thread sanitizer, which therefore cannot see the locks inside it. These
// stand in for the three calls by which jobs cross threads, and declare only the order that Qt promises.

#include <QObject>
#include <QThreadPool>

#include <dlfcn.h>

#include <memory>

void declareRelease(void* handoff) asm("__tsan_release");
void declareAcquire(void* handoff) asm("__tsan_acquire");

namespace {

class DeclaredRunnable : public QRunnable {
public:
    DeclaredRunnable(QThreadPool* pool, std::function<void()> work) : m_pool(pool), m_work(std::move(work)) {}

    void run() override
    {
        declareAcquire(this);
        // A pool of one thread runs its work in turn, even if that thread is replaced.
        if (m_pool->maxThreadCount() == 1)
            declareAcquire(m_pool);
        std::exchange(m_work, {})();
        declareRelease(m_pool);
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

template <typename Function>
Function* qtsOwn(const char* symbol)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

} // namespace

void QThreadPool::start(std::function<void()> functionToRun, int priority)
{
    auto* runnable = new DeclaredRunnable(this, std::move(functionToRun));
    declareRelease(runnable);
    start(runnable, priority);
}

bool QThreadPool::waitForDone(int msecs)
{
    const bool isDone = qtsOwn<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi")(this, msecs);
    declareAcquire(this);
    return isDone;
}

bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* ret)
{
    const auto destroy = [](QtPrivate::QSlotObjectBase* owned) {
        declareAcquire(owned);
        owned->destroyIfLastRef();
    };
    auto call = [object, ret, slot,
                 owner = std::shared_ptr<QtPrivate::QSlotObjectBase>(slot, destroy)]() mutable {
        declareAcquire(slot);
        slot->call(object, &ret);
        declareRelease(slot);
    };
    auto* declared = new QtPrivate::QFunctorSlotObjectWithNoArgs<decltype(call), void>(std::move(call));
    declareRelease(slot);
    return qtsOwn<decltype(invokeMethodImpl)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv")(
        object, declared, type, nullptr);
}
