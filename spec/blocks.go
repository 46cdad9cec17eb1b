package spec

func (r *reader) readBlocks() {
	r.doc.Blocks = make([]Block, len(r.blocks))
	for i, b := range r.blocks {
		r.doc.Blocks[i] = Block{
			Place: r.own(i), Role: r.roleOf(i), Form: Form(b.Kind), Quoted: b.Quoted, Defines: r.notes[i].defines,
			Heading: r.heading(i), Parent: b.Parent, Next: b.Next,
		}
	}
}

func (r *reader) roleOf(i int) Role {
	n := &r.notes[i]
	switch {
	case n.role != Prose:
		return n.role
	case n.topic == backgroundTopic:
		return Background
	case n.topic == outOfScopeTopic:
		return OutOfScopeRole
	case n.topic == intentTopic, r.doc.Intent.Contains(r.own(i)):
		return IntentRole
	case n.topic.lens() != "":
		return LensRole
	case n.topic == constraintsTopic:
		return ConstraintRole
	case n.topic == criteriaTopic:
		return CriterionRole
	}
	return Prose
}
