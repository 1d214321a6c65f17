"""B/X, as the Old-School Essentials SRD by Gavin Norman gives it."""
