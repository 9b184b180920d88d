"""Opens an ONNX Runtime session on a device, and makes sure that it really runs there."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import cache
from typing import Any

import numpy as np

from ..cores import usable_cores
from ..errors import DeviceError

# ONNX Runtime reports usage to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime as onnxruntime

SCORE_TOLERANCE = 1e-4
"""The most that two devices' scores may differ."""
_FATAL = 4  # its errors also arrive as exceptions, which are reported in one line
onnxruntime.set_default_logger_severity(_FATAL)

# TF32 keeps 10 bits of mantissa, too few for every device to give the same mask.
_CUDA = ("CUDAExecutionProvider", {"use_tf32": "0", "cudnn_conv_algo_search": "HEURISTIC"})


def open_session(model: bytes, device: str) -> tuple[Any, str]:
    """A session, and the name of the device that it runs on."""
    if device == "auto":
        with suppress(DeviceError):
            return open_session(model, "cuda")
        with suppress(DeviceError):
            if _webgpu_adapter().device.type == onnxruntime.OrtHardwareDeviceType.GPU:
                return open_session(model, "webgpu")
        device = "cpu"
    if device not in _OPENERS:
        raise DeviceError(f"there is no device {device!r}; choose auto, {', '.join(_OPENERS)}")
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL
    return _OPENERS[device](model, options), device


def _cpu(model: bytes, options: Any) -> Any:
    options.intra_op_num_threads = min(usable_cores(), 8)
    # Between frames the workers would otherwise spin, and take a core from the reader.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=0)


def _cuda(model: bytes, options: Any) -> Any:
    _load_nvidia_libraries("cuda")
    remedy = 'install CUDA 13 and cuDNN 9 with: pip install ".[cuda]"'
    return _accelerated(model, options, [_CUDA], _CUDA[0], remedy)


def _tensorrt(model: bytes, options: Any) -> Any:
    os.environ["NVIDIA_TF32_OVERRIDE"] = "0"  # the provider has no option for it
    _load_nvidia_libraries("tensorrt")
    provider = "TensorrtExecutionProvider"
    remedy = "install TensorRT for CUDA 13 and put it on the library path"
    return _accelerated(model, options, [(provider, {"trt_fp16_enable": "False"}), _CUDA], provider, remedy)


def _webgpu(model: bytes, options: Any) -> Any:
    adapter = _webgpu_adapter()
    # In its default NHWC layout, plug-in 0.5 gets a 3 × 3 convolution of six channels wrong.
    options.add_provider_for_devices([adapter], {"preferredLayout": "NCHW"})
    return _accelerated(model, options, None, adapter.ep_name, "check the GPU's Vulkan driver")


def _accelerated(model: bytes, options: Any, providers: list[Any] | None, expected: str, remedy: str) -> Any:
    options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    try:
        session = onnxruntime.InferenceSession(model, options, providers, enable_fallback=0)
        difference = _difference_from_cpu(model, session)
    except Exception as error:  # ONNX Runtime's errors have no narrower base class
        raise DeviceError(f"{expected} did not start ({' '.join(str(error).split())}); {remedy}") from error
    if session.get_providers()[0] != expected:
        raise DeviceError(f"{expected} did not start; {remedy}")
    if not difference <= SCORE_TOLERANCE:
        raise DeviceError(f"{expected} gives scores {difference:.2g} from the CPU's; use another device")
    return session


def _difference_from_cpu(model: bytes, session: Any) -> float:
    """A provider can start, run and be wrong, so each must first score a test pattern of warm specks."""
    chips = session.get_inputs()[0]
    rng = np.random.default_rng(0)
    pattern = 0.1 + 0.1 * rng.random((1, chips.shape[1], 70, 70), np.float32)
    pattern[:, -1] += rng.random((70, 70), np.float32) ** 8
    theirs, ours = (s.run(None, {chips.name: pattern})[0] for s in (session, open_session(model, "cpu")[0]))
    return float(abs(theirs - ours).max())


def _load_nvidia_libraries(device: str) -> None:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError as error:
        raise DeviceError(f"{device} needs an NVIDIA driver, and none is installed; use the cpu") from error
    with redirect_stdout(sys.stderr):
        onnxruntime.preload_dlls()


@cache
def _webgpu_adapters() -> list[Any]:
    try:
        import onnxruntime_ep_webgpu as plugin
    except ImportError as error:
        raise DeviceError('webgpu needs its plug-in; install it with: pip install ".[webgpu]"') from error
    try:
        onnxruntime.register_execution_provider_library("emberwatch-webgpu", plugin.get_library_path())
    except Exception as error:
        raise DeviceError(f"the webgpu plug-in did not load ({error}); reinstall it") from error
    return [device for device in onnxruntime.get_ep_devices() if device.ep_name == plugin.get_ep_name()]


def _webgpu_adapter() -> Any:
    if not _webgpu_adapters():
        raise DeviceError("webgpu found no GPU; install its Vulkan driver and libvulkan1, or use the cpu")
    return _webgpu_adapters()[0]


_OPENERS: dict[str, Callable[[bytes, Any], Any]] = {
    "cpu": _cpu,
    "cuda": _cuda,
    "tensorrt": _tensorrt,
    "webgpu": _webgpu,
}
