package gate

import (
	"sync"
	"sync/atomic"
)

// turns lets gates that work side by side try a check alone. Checks may share a port or a database.
type turns struct {
	mu              sync.RWMutex
	running, starts atomic.Int64
}

// take runs a check beside any others. If it fails and was not alone, it is run again once it can be.
func (t *turns) take(run func() (Check, error)) (Check, error) {
	t.mu.RLock()
	number, others := t.starts.Add(1), t.running.Add(1)-1
	check, err := run()
	t.running.Add(-1)
	wasAlone := others == 0 && t.starts.Load() == number
	t.mu.RUnlock()
	if err != nil || wasAlone || check.Outcome == Pass || check.Outcome == Empty {
		return check, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return run()
}
