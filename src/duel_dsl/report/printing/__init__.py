"""What a group needs to play some packs at a real table: a rule sheet, and pieces to cut out."""
