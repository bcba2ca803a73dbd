package progress

// SetErrand has whoever takes the lock call errand first, if the C library has asked for that.
func (l *Loop) SetErrand(errand func()) { l.mu.SetErrand(errand) }
