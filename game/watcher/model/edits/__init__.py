"""Proposes edits that may fix a student's bug. `child/proposal_job.py` tries the edits."""
