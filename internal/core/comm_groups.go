package core

import (
	"cmp"
	"hash/crc32"
)

// everyone returns a stand-in for a parent to the calls that have none: the world's
// ranks with Self's context, in which nothing else is sent to another process. The
// tag stands for the label that tells such calls apart.
func (j *Job) everyone(label string) (c *Comm, tag int) {
	c = j.world.retained()
	c.context = j.self.context
	return c, int(crc32.ChecksumIEEE([]byte(label)) & MaxTag)
}

// CreateFromGroup is CreateGroup without a parent.
func (j *Job) CreateFromGroup(g Group, label string) (*Comm, error) {
	parent, tag := j.everyone(label)
	return parent.CreateGroup(g, tag)
}

// CreateFromGroups is CreateIntercomm for two groups, and nil if either is empty.
func (j *Job) CreateFromGroups(local Group, leader int, remote Group, remoteLeader int, label string) (*Comm, error) {
	if local.Size() == 0 || remote.Size() == 0 {
		return nil, nil
	}
	if err := remote.checkRank(remoteLeader); err != nil {
		return nil, err
	}
	side, err := j.CreateFromGroup(local, label)
	if side == nil {
		return nil, err
	}
	bridge, tag := j.everyone(label)
	inter, err := side.CreateIntercomm(leader, bridge, int(remote.members[remoteLeader]), tag)
	return inter, cmp.Or(err, side.Free())
}
