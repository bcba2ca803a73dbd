package kernel

func (t *trial) barrier() error {
	t.run, t.check = repeat(t.comm.Barrier), func() error { return nil }
	return nil
}
