"""Who is in an analysis, what is known of them, and how they are split."""
