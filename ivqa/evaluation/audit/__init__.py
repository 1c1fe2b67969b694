"""Auditing a captioner: does it describe people with limb differences rightly and respectfully?"""
