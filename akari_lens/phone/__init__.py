"""The app: the same page and the same Python, inside the phone's browser. docs/app.md describes it.

This Python runs only there, under Pyodide. `worker/` starts it, and gives it the browser as the module `host`.
`static/` goes beside the page's own files, and `opencv/` is installed as `cv2`.
"""
